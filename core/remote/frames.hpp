// Messages as bytes. A frame is two sizes of 8 bytes each, then a message as JSON, then the bytes
// that go with it.
#pragma once

#include "base/error.hpp"
#include "remote/messages.hpp"

namespace gpulab::remote {

template <class Message>
struct Frame {
  Message message;
  std::string bytes = {};
};

// All of a frame but its bytes.
std::string frame_head(const std::string& json, std::size_t bytes);

struct FrameLimits {
  std::uint64_t json = 0, bytes = 0;
};

// Trusts nothing that it is given.
template <class Message>
class FrameReader {
 public:
  explicit FrameReader(FrameLimits limits) : limits_(limits) {}

  void add(std::string_view bytes) { unread_ += bytes; }
  // None until a whole one has come. Throws if it is malformed, and as soon as its sizes are known
  // if they are past the limits.
  std::optional<Frame<Message>> next();

 private:
  FrameLimits limits_;
  std::string unread_;
};

}  // namespace gpulab::remote
