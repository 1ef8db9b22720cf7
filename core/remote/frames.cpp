#include "remote/frames.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/endian/conversion.hpp>

#include "base/units.hpp"

namespace gpulab::remote {
namespace {

constexpr std::size_t size_bytes = 8, sizes_bytes = 2 * size_bytes;

std::uint64_t size_at(const std::string& text, std::size_t offset) {
  return boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(text.data()) + offset);
}

template <class Message>
Message parse_message(std::string_view text) {
  // Copying deep JSON would overflow the stack.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 16) throw Error("it is nested too deeply");
    return true;
  };
  try {
    Message message;
    decode(Json::parse(text, shallow), message);
    return message;
  } catch (const std::exception&) {
    throw Error("a message is not one of gpulab's");
  }
}

}  // namespace

void to_json(Json& json, const Path& path) { json = boost::algorithm::hex(path.value.string()); }

void from_json(const Json& json, Path& path) {
  const std::string name = boost::algorithm::unhex(json.get<std::string>());
  if (has(name, '\0')) throw Error("a path has a null character");
  path.value = name;
}

std::string frame_head(const std::string& json, std::size_t bytes) {
  std::array<unsigned char, sizes_bytes> sizes{};
  boost::endian::store_big_u64(sizes.data(), json.size());
  boost::endian::store_big_u64(sizes.data() + size_bytes, bytes);
  return std::string(sizes.begin(), sizes.end()) + json;
}

template <class Message>
std::optional<Frame<Message>> FrameReader<Message>::next() {
  if (unread_.size() < sizes_bytes) return std::nullopt;
  const std::uint64_t json = size_at(unread_, 0), bytes = size_at(unread_, size_bytes);
  if (json > limits_.json) throw Error("a message is too long to be one of gpulab's");
  if (bytes > limits_.bytes)
    throw Error("a file is over the limit of {}", format_bytes(static_cast<double>(limits_.bytes)));
  if (unread_.size() < sizes_bytes + json + bytes) return std::nullopt;
  Frame<Message> frame{
      .message = parse_message<Message>(std::string_view(unread_).substr(sizes_bytes, json)),
      .bytes = unread_.substr(sizes_bytes + json, bytes)};
  unread_.erase(0, sizes_bytes + json + bytes);
  return frame;
}

template class FrameReader<Request>;
template class FrameReader<Reply>;

}  // namespace gpulab::remote
