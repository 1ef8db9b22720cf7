#include "emulator/machine/order.hpp"

#include <algorithm>

namespace gpulab::emulator {
namespace {

void merge(VectorClock& into, const VectorClock& other) {
  into.resize(std::max(into.size(), other.size()));
  for (std::size_t s = 0; s < other.size(); ++s) into[s] = std::max(into[s], other[s]);
}

}  // namespace

// Clocks stay short if their places are used again. Only those of earlier calls are, so that a
// destroyed stream is known as one.
Stream& Order::create(int device, Stream::Kind kind) {
  const auto unused = std::ranges::find_if(streams_, &Stream::reusable);
  Stream& stream =
      unused != streams_.end() ? *unused : streams_.emplace_back(Stream{.index = streams_.size()});
  stream = {.index = stream.index, .device = device, .kind = kind};
  return stream;
}

Stream& Order::legacy(int device) {
  const auto found = std::ranges::find_if(streams_, [&](const Stream& stream) {
    return stream.device == device && stream.kind == Stream::Kind::legacy;
  });
  return found != streams_.end() ? *found : create(device, Stream::Kind::legacy);
}

Stream* Order::find(const void* handle) {
  const auto found =
      std::ranges::find_if(streams_, [&](const Stream& stream) { return &stream == handle; });
  return found == streams_.end() ? nullptr : &*found;
}

void Order::destroy_streams_of(int device) {
  for (auto& stream : streams_) {
    if (stream.device == device && stream.kind != Stream::Kind::legacy && !stream.per_thread)
      stream.destroyed = true;
  }
}

// The legacy default stream waits for a device's blocking streams, and they wait for it.
const VectorClock& Order::reach(Stream& stream) {
  merge(stream.clock, host_);
  if (stream.kind == Stream::Kind::blocking) merge(stream.clock, legacy(stream.device).clock);
  if (stream.kind != Stream::Kind::legacy) return stream.clock;
  for (const auto& other : streams_) {
    if (other.device == stream.device && other.kind == Stream::Kind::blocking)
      merge(stream.clock, other.clock);
  }
  return stream.clock;
}

void Order::follow(Stream& stream, const VectorClock& other) {
  reach(stream);
  merge(stream.clock, other);
}

Op Order::begin(Stream& stream, evidence::Operation operation) {
  reach(stream);
  operation.device = stream.device;
  operation.is_in_graph = stream.of_graph;
  records_.push_back(
      {.operation = std::move(operation), .stream = stream.index, .start = history_.now()});
  const Op op = settled_ + static_cast<Op>(records_.size());
  stream.clock.resize(std::max(stream.clock.size(), stream.index + 1));
  stream.clock[stream.index] = op;
  stream.operations.push_back(op);
  stream.queried = false;
  idle_ = false;
  return op;
}

Op Order::op_at(Moment moment) const {
  const auto begun =
      std::ranges::upper_bound(records_, moment, {}, &Record::start) - records_.begin();
  return begun == 0 ? 0 : settled_ + static_cast<Op>(begun);
}

bool Order::has_ended(Op op, const VectorClock& clock) const {
  if (op <= settled_) return true;
  const std::size_t stream = record(op).stream;
  return stream < clock.size() && clock[stream] >= op;
}

Moment Order::first_unfinished(const VectorClock& clock) const {
  Moment first = history_.now();
  for (const auto& stream : streams_) {
    const Op ended = stream.index < clock.size() ? clock[stream.index] : 0;
    const auto next = std::ranges::upper_bound(stream.operations, ended);
    if (next != stream.operations.end()) first = std::min(first, record(*next).start);
  }
  return first;
}

bool Order::host_has_waited_for(const VectorClock& clock) const {
  return std::ranges::all_of(clock, [&](Op op) { return has_ended(op, host_); });
}

void Order::wait(const VectorClock& clock) {
  merge(host_, clock);
  idle_ = std::ranges::all_of(streams_, [&](const Stream& stream) {
    return stream.operations.empty() || has_ended(stream.operations.back(), host_);
  });
}

void Order::wait_for_device(int device) {
  for (const auto& stream : streams_) {
    if (stream.device == device) merge(host_, stream.clock);
  }
  wait({});
}

void Order::note_replaced_event(const VectorClock& lost, const VectorClock& kept, Frames frames) {
  constexpr std::size_t most_remembered = 1000;
  if (replaced_events_.size() < most_remembered)
    replaced_events_.push_back({.lost = lost, .kept = kept, .frames = std::move(frames)});
}

std::optional<Frames> Order::replaced_event_for(Op op) const {
  for (const auto& event : replaced_events_) {
    if (has_ended(op, event.lost) && !has_ended(op, event.kept)) return event.frames;
  }
  return std::nullopt;
}

void Order::forget_if_many() {
  constexpr std::size_t most_remembered = 300'000;
  if (records_.size() > most_remembered) settle();
}

void Order::settle() {
  settled_ += static_cast<Op>(records_.size());
  records_.clear();
  replaced_events_.clear();
  idle_ = true;
  for (auto& stream : streams_) {
    stream.operations.clear();
    stream.reusable = stream.destroyed;
  }
}

}  // namespace gpulab::emulator
