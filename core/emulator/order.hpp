// What CUDA promises about the order of launches and copies. The emulator does each at once, and
// asks here whether a GPU would have had to.
#pragma once

#include <deque>

#include "emulator/report.hpp"
#include "emulator/shadow.hpp"

namespace gpulab::emulator {

// For each stream, the last op that is sure to have ended.
using Clock = std::vector<Op>;

struct Stream {
  enum class Kind : std::uint8_t { legacy, blocking, non_blocking };

  std::size_t lane = 0;  // its place in a clock
  int device = 0;
  Kind kind = Kind::blocking;
  bool per_thread = false, destroyed = false;
  bool asked = false;  // whether it is done, since its last op
  Clock clock = {};
};

struct OpRecord {
  std::string what;  // "the kernel add"
  Frames frames;
  std::size_t lane = 0;
  int device = 0;
};

class Order {
 public:
  Stream& create(int device, Stream::Kind kind);
  Stream& legacy(int device);
  // Null if it is not one of ours.
  Stream* find(const void* handle);

  void destroy_streams_of(int device);

  // Queues an op. The stream's clock then says what came before it.
  Op begin(Stream& stream, std::string what);
  OpRecord& record(Op op) { return records_[op - settled_ - 1]; }
  // What must have ended before anything that is queued on the stream now.
  const Clock& reach(Stream& stream);
  void follow(Stream& stream, const Clock& other);

  bool has_ended(Op op, const Clock& clock) const {
    if (op <= settled_) return true;
    const std::size_t lane = records_[op - settled_ - 1].lane;
    return lane < clock.size() && clock[lane] >= op;
  }
  // All host threads share one clock, which may miss a race but never invents one.
  const Clock& host() const { return host_; }
  bool host_has_waited_for(const Clock& clock) const;
  bool is_idle() const { return idle_; }
  void wait(const Clock& clock);
  void wait_for_device(int device);
  // Between calls: all has ended, and is forgotten.
  void settle();
  std::size_t ops_in_call() const { return records_.size(); }

 private:
  std::deque<Stream> streams_;
  std::vector<OpRecord> records_;
  Clock host_;
  Op settled_ = 0;
  bool idle_ = true;
};

Order& order();

}  // namespace gpulab::emulator
