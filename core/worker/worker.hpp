// The runner's end of a worker process.
#pragma once

#include <memory>
#include <stdexcept>

#include "base/process.hpp"
#include "machine/gpu_turn.hpp"
#include "plugin/problem.hpp"
#include "worker/arena.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

struct WorkerSetup {
  fs::path module;
  Processor processor = Processor::cpu;
  Memory memory = Memory::host;
  int threads = 1, gpus = 1;
  const GpuTurn* turn = nullptr;  // which a worker on a GPU must have
  double timeout = 60;            // for one call
  Strings launcher = {};          // a program to run it under, with its flags
  Confine confine = {};
  std::function<void()> while_waiting = {};
  // A call's time is the runner's, with the messages, since code that is graded could lie.
  bool outside_clock = false;
};

struct CallOptions {
  bool whole = false;  // bring back the inputs and guard zones of device buffers too
  bool trace = false;
  bool watch = false;     // look for late writes and loaded libraries, on the clock
  bool suppress = false;  // a watched module launches nothing
  Scrutiny scrutiny = {};
  std::vector<Range> poisoned = {};  // as in protocol::Prepare
};

struct CallResult : protocol::Returned {
  double runner_seconds = 0;  // by our own clock, so with the messages
  std::optional<double> set_up_seconds = {};
  evidence::Events events;  // from a watched or emulated module
};

// This machine cannot run the variant, or not at this size.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The worker ended in the middle of a request. A crash with no signal broke the connection.
struct Death : std::exception, protocol::CrashReport {
  int exit_status = 0;
  double limit = 0;
  std::size_t stack_bytes = worker_stack_bytes;
  evidence::Events events;

  // "it crashed (segmentation fault)"
  std::string text() const;
};

// One after another, as they lie in the shared memory.
std::vector<Slot> slots_for(const Problem& problem);
// The bytes that they take together.
std::size_t span_of(const std::vector<Slot>& slots);

// Every request may throw Death, and ends the worker's use if it does.
class Worker {
 public:
  Worker(WorkerSetup setup, const Arena& arena);

  // These three may throw Unavailable.
  void load();
  void bind(const std::vector<Slot>& slots);
  // For a dry call: buffers of this size that hold nothing.
  void bind_dry(const std::vector<Slot>& slots);
  // With the function's set-up and tear-down. `knobs` are what gpulab_param reads beside the
  // problem's values.
  CallResult call(const Problem& problem, const Json& knobs, const CallOptions& options);
  // Lets it end by itself, so that a launcher can print its summary.
  void quit();
  std::string take_output() { return child_->take_output(); }

 private:
  template <class Answer>
  Answer request(protocol::Action action, double seconds);
  protocol::Reply await_reply(double seconds);
  std::optional<protocol::Reply> take_reply();
  Death death_from(const std::optional<protocol::CrashReport>& report, bool timed_out,
                   double limit);
  evidence::Events take_events();
  protocol::Returned call_untimed(protocol::Call call);

  WorkerSetup setup_;
  Descriptor socket_;
  RunnersEnd channel_{-1};
  std::unique_ptr<Child> child_;
  std::vector<protocol::Observation> observations_;
};

}  // namespace gpulab
