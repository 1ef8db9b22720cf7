// What CUDA promises about the order of launches and copies. The emulator does each at once, and
// asks here whether a GPU would have had to.
//
// Each stream, each event and the host have a vector clock: for every stream, the last operation
// that is sure to have ended. A wait merges one clock into another.
#pragma once

#include <deque>

#include "emulator/machine/history.hpp"

namespace gpulab::emulator {

// A launch, a copy or a fill, numbered from 1 in the order of the calls.
using Op = std::uint32_t;
using VectorClock = std::vector<Op>;

struct Stream {
  enum class Kind : std::uint8_t { legacy, blocking, non_blocking };

  std::size_t index = 0;  // in a vector clock
  int device = 0;
  Kind kind = Kind::blocking;
  bool per_thread = false, of_graph = false, destroyed = false;
  bool reusable = false;  // it was destroyed in an earlier call
  bool queried = false;   // since its last operation
  VectorClock clock = {};
  std::vector<Op> operations = {};  // in this call
};

class Order {
 public:
  explicit Order(History& history) : history_(history) {}

  Stream& create(int device, Stream::Kind kind);
  Stream& legacy(int device);
  // Null if it is not one of ours.
  Stream* find(const void* handle);
  void destroy_streams_of(int device);

  // Queues an operation. The stream's clock then says what came before it.
  Op begin(Stream& stream, evidence::Operation operation);
  const evidence::Operation& operation(Op op) const { return record(op).operation; }
  // The one that an access belongs to. 0 for the moment 0.
  Op op_at(Moment moment) const;
  // What must have ended before anything that is queued on the stream now.
  const VectorClock& reach(Stream& stream);
  void follow(Stream& stream, const VectorClock& other);

  bool has_ended(Op op, const VectorClock& clock) const;
  // Every access before this moment is of an operation that the clock has seen end.
  Moment first_unfinished(const VectorClock& clock) const;

  // All host threads share one clock, which may miss a race but never invents one.
  const VectorClock& host() const { return host_; }
  bool host_has_waited_for(const VectorClock& clock) const;
  bool is_idle() const { return idle_; }
  void wait(const VectorClock& clock);
  void wait_for_device(int device);

  // An event is recorded anew at `frames`, and nothing has waited for what it stood for.
  void note_replaced_event(const VectorClock& lost, const VectorClock& kept, Frames frames);
  std::optional<Frames> replaced_event_for(Op op) const;

  // Between calls: all has ended, and is forgotten.
  void settle();
  // The same in the midst of a long program. It may hide a race, but never invents one.
  void forget_if_many();
  Op newest() const { return settled_ + static_cast<Op>(records_.size()); }

 private:
  struct Record {
    evidence::Operation operation;
    std::size_t stream = 0;
    Moment start = 0;
  };
  struct ReplacedEvent {
    VectorClock lost, kept;
    Frames frames;
  };

  const Record& record(Op op) const { return records_[op - settled_ - 1]; }

  History& history_;
  std::deque<Stream> streams_;
  std::vector<Record> records_;
  std::vector<ReplacedEvent> replaced_events_;
  VectorClock host_;
  Op settled_ = 0;
  bool idle_ = true;
};

}  // namespace gpulab::emulator
