#include "worker/protocol.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace gpulab {

bool Channel::send(const Json& message) const {
  const std::string line = dump(message) + '\n';
  for (std::size_t sent = 0; sent < line.size();) {
    const ssize_t count = ::send(socket_, line.data() + sent, line.size() - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) sent += static_cast<std::size_t>(count);
  }
  return true;
}

bool Channel::read_more() {
  constexpr std::size_t max_message_bytes = 16 << 20;
  std::array<char, 1 << 16> block;
  const ssize_t count = recv(socket_, block.data(), block.size(), 0);
  if (count > 0) received_.append(block.data(), static_cast<std::size_t>(count));
  return (count > 0 || (count < 0 && errno == EINTR)) && received_.size() < max_message_bytes;
}

std::optional<Json> Channel::next() {
  const std::size_t end = received_.find('\n');
  if (end == std::string::npos) return std::nullopt;
  // A variant can write to the socket too, and copying deep JSON would overflow the stack.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
  Json message = Json::parse(std::string_view(received_).substr(0, end), shallow, false);
  received_.erase(0, end + 1);
  return message.is_object() ? std::move(message) : Json();
}

}  // namespace gpulab
