#include "worker/protocol.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace gpulab {

std::string name_of(Processor processor) {
  return std::array{"cpu", "gpu", "emulator"}.at(static_cast<std::size_t>(processor));
}

template <class Outgoing, class Incoming>
bool Channel<Outgoing, Incoming>::send(const Outgoing& message) const {
  const std::string line = dump(encode(message)) + '\n';
  for (std::size_t sent = 0; sent < line.size();) {
    const ssize_t count = ::send(socket_, line.data() + sent, line.size() - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) sent += static_cast<std::size_t>(count);
  }
  return true;
}

template <class Outgoing, class Incoming>
bool Channel<Outgoing, Incoming>::read_more() {
  constexpr std::size_t max_message_bytes = 16 << 20;
  std::array<char, 1 << 16> block;
  const ssize_t count = recv(socket_, block.data(), block.size(), 0);
  if (count > 0) received_.append(block.data(), static_cast<std::size_t>(count));
  const bool is_open = count > 0 || (count < 0 && errno == EINTR);
  return is_open && received_.size() < max_message_bytes;
}

template <class Outgoing, class Incoming>
std::optional<Incoming> Channel<Outgoing, Incoming>::next() {
  const std::size_t end = received_.find('\n');
  if (end == std::string::npos) return std::nullopt;
  // Copying deep JSON would overflow the stack.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
  const Json json = Json::parse(std::string_view(received_).substr(0, end), shallow, false);
  received_.erase(0, end + 1);
  Incoming message;
  try {
    decode(json, message);
  } catch (const std::exception&) {
    throw Garbled();
  }
  return message;
}

template class Channel<protocol::Request, protocol::Reply>;
template class Channel<protocol::Reply, protocol::Request>;

}  // namespace gpulab
