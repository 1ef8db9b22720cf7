#include "emulator/order.hpp"

#include "emulator/image.hpp"

namespace gpulab::emulator {
namespace {

void merge(Clock& into, const Clock& other) {
  into.resize(std::max(into.size(), other.size()));
  for (std::size_t lane = 0; lane < other.size(); ++lane)
    into[lane] = std::max(into[lane], other[lane]);
}

}  // namespace

// Clocks stay short if lanes are used again. Only those of earlier calls are, so that a destroyed
// stream is known as one.
Stream& Order::create(int device, Stream::Kind kind) {
  const auto unused =
      std::ranges::find_if(streams_, [](const Stream& stream) { return stream.device < 0; });
  Stream& stream =
      unused != streams_.end() ? *unused : streams_.emplace_back(Stream{streams_.size()});
  return stream = {stream.lane, device, kind};
}

Stream& Order::legacy(int device) {
  const auto found = std::ranges::find_if(streams_, [&](const Stream& s) {
    return s.device == device && s.kind == Stream::Kind::legacy;
  });
  return found != streams_.end() ? *found : create(device, Stream::Kind::legacy);
}

Stream* Order::find(const void* handle) {
  const auto found =
      std::ranges::find_if(streams_, [&](const Stream& stream) { return &stream == handle; });
  return found == streams_.end() ? nullptr : &*found;
}

void Order::destroy_streams_of(int device) {
  for (auto& stream : streams_)
    stream.destroyed |=
        stream.device == device && stream.kind != Stream::Kind::legacy && !stream.per_thread;
}

// The legacy default stream waits for a device's blocking streams, and they wait for it.
const Clock& Order::reach(Stream& stream) {
  merge(stream.clock, host_);
  if (stream.kind == Stream::Kind::blocking) merge(stream.clock, legacy(stream.device).clock);
  if (stream.kind != Stream::Kind::legacy) return stream.clock;
  for (const auto& other : streams_) {
    if (other.device == stream.device && other.kind == Stream::Kind::blocking)
      merge(stream.clock, other.clock);
  }
  return stream.clock;
}

void Order::follow(Stream& stream, const Clock& other) {
  reach(stream);
  merge(stream.clock, other);
}

Op Order::begin(Stream& stream, std::string what) {
  reach(stream);
  records_.push_back({std::move(what), image().frames(), stream.lane, stream.device});
  stream.clock.resize(std::max(stream.clock.size(), stream.lane + 1));
  stream.asked = idle_ = false;
  return stream.clock[stream.lane] = settled_ + static_cast<Op>(records_.size());
}

bool Order::host_has_waited_for(const Clock& clock) const {
  return std::ranges::all_of(clock, [&](Op op) { return has_ended(op, host_); });
}

void Order::wait(const Clock& clock) {
  merge(host_, clock);
  idle_ = std::ranges::all_of(streams_, [&](const Stream& s) {
    return s.lane >= s.clock.size() || has_ended(s.clock[s.lane], host_);
  });
}

void Order::wait_for_device(int device) {
  for (const auto& stream : streams_) {
    if (stream.device == device) merge(host_, stream.clock);
  }
  wait({});
}

void Order::settle() {
  settled_ += static_cast<Op>(records_.size());
  records_.clear();
  idle_ = true;
  for (auto& stream : streams_) {
    if (stream.destroyed) stream.device = -1;
  }
}

Order& order() {
  static auto* const the_order = new Order;
  return *the_order;
}

}  // namespace gpulab::emulator
