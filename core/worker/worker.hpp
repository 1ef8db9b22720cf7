// The runner's end of a worker process.
#pragma once

#include <memory>
#include <stdexcept>

#include "base/process.hpp"
#include "plugin/problem.hpp"
#include "results/timeline.hpp"
#include "worker/arena.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

enum class Processor : std::uint8_t { cpu, gpu, emulator };
inline std::string name_of(Processor processor) {
  return std::array{"cpu", "gpu", "emulator"}.at(static_cast<std::size_t>(processor));
}

struct WorkerSetup {
  fs::path module;
  Processor processor = Processor::cpu;
  Memory memory = Memory::host;
  int threads = 1, gpus = 1;
  double timeout = 60;    // for one call
  Strings launcher = {};  // a program to run it under, with its flags
  Confine confine = {};
  std::function<void()> while_waiting = {};
  bool outside_clock = false;  // a call's time is the runner's, with the messages, since code that
                               // is graded could lie
};

struct CallOptions {
  bool whole = false;  // bring back the inputs and guard zones of device buffers too
  bool trace = false;
  bool watch = false;     // look for late writes and loaded libraries, on the clock
  bool suppress = false;  // a watched module launches nothing
};

struct CallResult {
  double seconds = 0, until_return = 0;
  double runner_seconds = 0;  // by our own clock, so with the messages
  Timeline timeline;
  std::string no_trace;
  Json notes = Json::object();
  std::vector<Json> events;  // from a watched or emulated module
  std::string gpu_error;     // one that leaves the context unusable
  bool late = false;         // an output changed after the function returned
  Strings libraries;
};

// This machine cannot run the variant, or not at this size.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The worker ended in the middle of a request.
struct Death : std::exception {
  enum class Cause : std::uint8_t { crash, stack_overflow, exit, timeout };
  Cause cause = Cause::crash;
  Ending ending;
  double limit = 0;
  std::vector<std::uint64_t> frames;  // offsets into the module, innermost first
  std::optional<std::size_t> buffer;  // that the faulting address is next to
  std::int64_t offset = 0;  // of that address from the buffer's start, or the address itself
  std::vector<Json> events;

  // "it crashed (segmentation fault)"
  std::string text() const;
};

// Every request may throw Death, and ends the worker's use if it does.
class Worker {
 public:
  Worker(WorkerSetup setup, const Arena& arena);

  // Both may throw Unavailable.
  void load();
  void bind(const std::vector<Slot>& slots);
  // `knobs` are what gpulab_param reads beside the problem's values.
  CallResult call(const Problem& problem, const Json& knobs, const CallOptions& options);
  // Lets it end by itself, so that a launcher can print its summary.
  void quit();
  std::string take_output() { return child_->take_output(); }

 private:
  Json request(Json message, double seconds);
  [[noreturn]] void throw_death(const Json& last_words, bool timed_out, double limit);

  WorkerSetup setup_;
  Descriptor socket_;
  Channel channel_{-1};
  std::unique_ptr<Child> child_;
  std::vector<Json> events_;
};

}  // namespace gpulab
