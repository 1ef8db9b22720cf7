// What the runner and a worker share: a socket that carries one message per line, and the memory of
// the buffers. The runner sends a Request; the worker answers with any number of Observations, and
// then one other Reply.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "evidence/events.hpp"
#include "evidence/scrutiny.hpp"
#include "plugin/lab.hpp"
#include "results/timeline.hpp"
#include "worker/descriptors.hpp"

namespace gpulab {

inline constexpr std::size_t guard_bytes = 16384;
// Beyond the guard zones in a worker, where any access faults.
inline constexpr std::size_t buffer_gap_bytes = 32 << 20;
inline constexpr std::size_t worker_stack_bytes = 8 << 20;

enum class Processor : std::uint8_t { cpu, gpu, emulator };
std::string name_of(Processor processor);

// Where a buffer lies in the shared memory: a guard zone, the data, and a guard zone that ends on a
// page.
struct Slot {
  std::size_t offset = 0, bytes = 0;
  Role role = Role::in;
  std::string name;
  std::size_t element_bytes = 1;
  bool by_value = false;  // so it stays on the host
  GPULAB_FIELDS(offset, bytes, role, name, element_bytes, by_value)

  std::size_t span() const { return (bytes + 3 * guard_bytes - 1) / guard_bytes * guard_bytes; }
  std::size_t tail() const { return span() - guard_bytes - bytes; }
};

// Some elements of a buffer.
struct Range {
  std::size_t buffer = 0, begin = 0, end = 0;
  GPULAB_FIELDS(buffer, begin, end)
};

namespace protocol {

struct Load {
  std::string module;
  Processor processor = Processor::cpu;
  int gpus = 1;
  GPULAB_FIELDS(module, processor, gpus)
};

struct Bind {
  std::vector<Slot> slots;
  Memory memory = Memory::host;
  bool dry = false;  // the buffers are only addresses, with no shared memory behind them
  GPULAB_FIELDS(slots, memory, dry)
};

// Readies the devices for a call, off the clock.
struct Prepare {
  std::string tracer;                // empty for no trace
  std::vector<Range> poisoned = {};  // if any, the rest of the outputs is as the last call left it
  GPULAB_FIELDS(tracer, poisoned)
};

struct Value {
  std::string name;
  std::int64_t integer = 0;
  double real = 0;
  std::optional<std::string> text = {};
  GPULAB_FIELDS(name, integer, real, text)
};

// The number of a buffer, or a value.
using Argument = std::variant<std::size_t, Value>;

struct Call {
  std::string function;
  bool is_timed = true;  // else it is a set-up or a tear-down
  std::vector<Value> params;
  std::vector<Argument> arguments;
  bool watch = false, suppress = false;
  Scrutiny scrutiny = {};
  GPULAB_FIELDS(function, is_timed, params, arguments, watch, suppress, scrutiny)
};

// Brings back the inputs and guard zones of device buffers.
struct Fetch {
  GPULAB_FIELDS()
};

using Action = std::variant<Load, Bind, Prepare, Call, Fetch>;

struct Request {
  Action action;
  double seconds = 0;  // after which the worker gives up
  GPULAB_FIELDS(action, seconds)
};

struct CrashReport {
  enum class Cause : std::uint8_t { crash, stack_overflow, exit, timeout };

  Cause cause = Cause::crash;
  int signal = 0;
  std::optional<std::size_t> buffer = {};  // that the faulting address is next to
  std::int64_t offset = 0;  // of that address from the buffer's start, or the address itself
  Frames frames = {};
  // crash_report.cpp prints these by hand, since it may not allocate.
  GPULAB_FIELDS(cause, signal, buffer, offset, frames)
};

struct Done {
  std::string no_trace = {};  // why the tracer did not start
  GPULAB_FIELDS(no_trace)
};

struct Returned {
  double seconds = 0, until_return = 0;
  Timeline timeline = {};
  std::string no_trace = {};
  std::map<std::string, std::string> notes = {};
  std::string gpu_error = {};  // one that leaves the context unusable
  bool late = false;           // an output changed after the function returned
  Strings libraries = {};
  GPULAB_FIELDS(seconds, until_return, timeline, no_trace, notes, gpu_error, late, libraries)
};

// This machine cannot do it.
struct Refusal {
  std::string reason;
  GPULAB_FIELDS(reason)
};

// Sent at once, so that it outlives a crash.
struct Observation {
  int host_thread = 0;  // OpenMP's number for it
  evidence::Event event;
  GPULAB_FIELDS(host_thread, event)
};

// From a whole program, now and then.
struct Progress {
  std::int64_t launches = 0;
  Frames last_launch;
  GPULAB_FIELDS(launches, last_launch)
};

using Reply = std::variant<CrashReport, Done, Returned, Refusal, Observation, Progress>;

}  // namespace protocol

// A line on the socket is no message. A variant can write there too.
class Garbled : public std::exception {};

template <class Outgoing, class Incoming>
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  // False if the other end is gone.
  bool send(const Outgoing& message) const;
  // Reads what has arrived, waiting only if nothing has. False at the end, or past the limit of a
  // message.
  bool read_more();
  // The next whole message. Throws Garbled.
  std::optional<Incoming> next();

 private:
  int socket_;
  std::string received_;
};

using RunnersEnd = Channel<protocol::Request, protocol::Reply>;
using WorkersEnd = Channel<protocol::Reply, protocol::Request>;

}  // namespace gpulab
