#include "worker/worker.hpp"

#include <sys/socket.h>

#include <csignal>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/places.hpp"
#include "base/shared_libraries.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/tracer_library.hpp"

namespace gpulab {
namespace {

constexpr double setup_seconds = 120;  // for what is gpulab's own work: contexts, pinning, copies
// A worker sends a few for each line of code. More are not its own.
constexpr std::size_t max_events = 20'000;

Command worker_command(const WorkerSetup& setup) {
  Command command{setup.launcher};
  command.arguments.push_back(libexec_folder() / "gpulab-worker");
  command.output_limit = 4000;
  const std::string threads = std::to_string(setup.threads);
  command.environment = {
      {"OMP_NUM_THREADS", threads},
      {"OPENBLAS_NUM_THREADS", threads},
      {"OMP_STACKSIZE", fmt::format("{}B", worker_stack_bytes)},
      {"CUDA_VISIBLE_DEVICES",
       setup.processor == Processor::gpu ? setup.turn->visible_devices(setup.gpus) : ""},
      {"ACC_DEVICE_TYPE", setup.processor == Processor::gpu ? "nvidia" : "host"}};
  // A module that was built elsewhere names the toolkit's libraries by that machine's folders.
  if (setup.processor == Processor::gpu && !setup.confine &&
      !missing_libraries(setup.module).empty()) {
    Strings folders = split(environment("LD_LIBRARY_PATH").value_or(""), ":");
    for (const fs::path& folder : cuda_library_folders()) folders.push_back(folder);
    command.environment["LD_LIBRARY_PATH"] = join(folders, ":");
  }
  // An OpenBLAS that is older than the CPU falls back to its slowest kernel, which would flatter
  // every speedup over it.
  if (!environment("OPENBLAS_CORETYPE") && __builtin_cpu_supports("avx2")) {
    command.environment["OPENBLAS_CORETYPE"] =
        __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell";
  }
  return command;
}

protocol::Value value_named(const Problem& problem, const std::string& name) {
  const gpulab_value& value = problem.value(name);
  protocol::Value named{.name = name, .integer = value.integer, .real = value.real};
  if (value.text) named.text = value.text;
  return named;
}

protocol::Call call_message(const Problem& problem, const Signature& signature, const Json& knobs,
                            const CallOptions& options) {
  const Lab& lab = problem.lab();
  protocol::Call call{.function = signature.function,
                      .watch = options.watch,
                      .suppress = options.suppress,
                      .scrutiny = options.scrutiny};
  for (const auto& spec : lab.params) {
    if (spec.use != ParamUse::knob) call.params.push_back(value_named(problem, spec.name));
  }
  for (const auto& [name, value] : knobs.items()) {
    if (!find_named(call.params, name) && value.is_number_integer())
      call.params.push_back({.name = name, .integer = value, .real = value});
  }
  for (const auto& argument : signature.arguments) {
    if (find_named(problem.buffers(), argument.name)) {
      call.arguments.emplace_back(problem.buffer_named(argument.name));
    } else {
      const auto* given = find_named(call.params, argument.name);
      call.arguments.emplace_back(given ? *given : value_named(problem, argument.name));
    }
  }
  if (signature.returns_value())
    call.arguments.emplace_back(problem.buffer_named(problem.function().returned));
  return call;
}

}  // namespace

std::string Death::text() const {
  switch (cause) {
    case Cause::timeout: return translatable("it ran past the time limit of {:g} s", limit);
    case Cause::exit: return translatable("it called exit({}) instead of returning", exit_status);
    case Cause::stack_overflow:
      return translatable("stack overflow: it needs more than the {} MiB that a stack has",
                          worker_stack_bytes >> 20);
    default: break;
  }
  if (signal == SIGKILL) return msgid("it was killed, as happens when memory runs out");
  return signal == 0 ? msgid("it broke the connection to gpulab")
                     : translatable("it crashed ({})", signal_name(signal));
}

std::size_t span_of(const std::vector<Slot>& slots) {
  return slots.empty() ? 0 : slots.back().offset + slots.back().span();
}

std::vector<Slot> slots_for(const Problem& problem) {
  std::vector<Slot> slots;
  for (const BufferSpec& spec : problem.buffers()) {
    slots.push_back({.offset = span_of(slots),
                     .bytes = problem.bytes(slots.size()),
                     .role = spec.role,
                     .name = spec.name,
                     .element_bytes = spec.element_bytes,
                     .by_value = spec.by_value});
  }
  return slots;
}

Worker::Worker(WorkerSetup setup, const Arena& arena) : setup_(std::move(setup)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error("cannot start a worker: {}", last_error());
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  const timeval patience{5, 0};  // a worker that stops reading must not hold us
  setsockopt(socket_.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  channel_ = RunnersEnd(socket_.get());
  Command command = worker_command(setup_);
  command.descriptors = {theirs.get(), arena.descriptor()};
  std::vector<fs::path> readable = {libexec_folder(), setup_.module};
  if (setup_.processor == Processor::gpu && !tracer_library().obstacle)
    readable.push_back(tracer_library().file);
  child_ = std::make_unique<Child>(setup_.confine ? setup_.confine(command, readable) : command);
}

// Host threads tell in any order, and a verdict must be the same on every run.
evidence::Events Worker::take_events() {
  std::ranges::stable_sort(observations_, {}, &protocol::Observation::host_thread);
  evidence::Events events;
  for (auto& observation : observations_) events.push_back(std::move(observation.event));
  observations_.clear();
  return events;
}

Death Worker::death_from(const std::optional<protocol::CrashReport>& report, bool timed_out,
                         double limit) {
  constexpr int first_signal_status = 128;  // a sandbox passes on a signal as a shell does
  const Ending ending = child_->finish(timed_out ? 0 : 2);
  Death death;
  if (report) {
    static_cast<protocol::CrashReport&>(death) = *report;
  } else if (timed_out) {
    death.cause = Death::Cause::timeout;
  } else if (setup_.confine && ending.status > first_signal_status) {
    death.signal = ending.status - first_signal_status;
  } else if (ending.signal != 0) {
    death.signal = ending.signal;
  } else {
    death.cause = Death::Cause::exit;
  }
  death.exit_status = ending.status;
  death.limit = limit;
  death.events = take_events();
  return death;
}

// Keeps the observations that have arrived, and returns the reply after them if that has too.
std::optional<protocol::Reply> Worker::take_reply() {
  while (auto reply = channel_.next()) {
    auto* observation = std::get_if<protocol::Observation>(&*reply);
    if (!observation) return reply;
    if (observations_.size() == max_events) throw Garbled();
    observations_.push_back(std::move(*observation));
  }
  return std::nullopt;
}

protocol::Reply Worker::await_reply(double seconds) {
  const Stopwatch waited;
  for (bool open = true;;) {
    if (auto reply = take_reply()) return std::move(*reply);
    // The worker's own alarm comes first, since it can say where the code was.
    if (!open || waited.seconds() > seconds + 1) throw death_from(std::nullopt, open, seconds);
    if (child_->wait_readable(socket_.get(), 0.25)) {
      open = channel_.read_more();
    } else {
      open = child_->running();
      if (setup_.while_waiting) setup_.while_waiting();
    }
  }
}

template <class Answer>
Answer Worker::request(protocol::Action action, double seconds) {
  if (!channel_.send({std::move(action), seconds})) shutdown(socket_.get(), SHUT_RD);
  protocol::Reply reply;
  try {
    reply = await_reply(seconds);
  } catch (const Garbled&) {
    reply = protocol::CrashReport();
  }
  if (auto* answer = std::get_if<Answer>(&reply)) return std::move(*answer);
  // A call is never refused, so such a reply is the variant's own excuse.
  if (const auto* refusal = std::get_if<protocol::Refusal>(&reply)) {
    if (!std::is_same_v<Answer, protocol::Returned>) throw Unavailable(refusal->reason);
  }
  const auto* report = std::get_if<protocol::CrashReport>(&reply);
  throw death_from(report ? *report : protocol::CrashReport(), false, seconds);
}

void Worker::load() {
  const protocol::Load load{
      .module = fs::absolute(setup_.module), .processor = setup_.processor, .gpus = setup_.gpus};
  const double for_context = setup_.processor == Processor::gpu ? setup_seconds : 0;
  request<protocol::Done>(load, setup_.timeout + for_context);
}

void Worker::bind(const std::vector<Slot>& slots) {
  request<protocol::Done>(protocol::Bind{.slots = slots, .memory = setup_.memory}, setup_seconds);
}

void Worker::bind_dry(const std::vector<Slot>& slots) {
  request<protocol::Done>(protocol::Bind{.slots = slots, .memory = setup_.memory, .dry = true},
                          setup_seconds);
}

// Its faults count, but what it launches and copies is no part of the function's work.
protocol::Returned Worker::call_untimed(protocol::Call call) {
  call.is_timed = call.watch = false;
  // The function needs all that is set up, so no block may be left out.
  if (call.scrutiny.counting == Scrutiny::Counting::profile)
    call.scrutiny.counting = Scrutiny::Counting::requirement;
  const auto earlier = std::ssize(observations_);
  auto returned = request<protocol::Returned>(std::move(call), setup_.timeout);
  const auto is_activity = [](const protocol::Observation& seen) {
    return std::holds_alternative<evidence::Launch>(seen.event) ||
           std::holds_alternative<evidence::Copy>(seen.event) ||
           std::holds_alternative<evidence::ComputeRegion>(seen.event);
  };
  observations_.erase(
      std::remove_if(observations_.begin() + earlier, observations_.end(), is_activity),
      observations_.end());
  return returned;
}

CallResult Worker::call(const Problem& problem, const Json& knobs, const CallOptions& options) {
  const FunctionSpec& function = problem.function();
  const auto message_for = [&](const Signature& signature) {
    return call_message(problem, signature, knobs, options);
  };
  protocol::Action message = message_for(function.signature);
  std::string no_trace;
  if (setup_.processor != Processor::cpu) {
    const Module& tracer = options.trace ? tracer_library() : Module();
    no_trace =
        request<protocol::Done>(protocol::Prepare{tracer.file, options.poisoned}, setup_seconds)
            .no_trace;
    if (tracer.obstacle) no_trace = tracer.obstacle.text();
  }
  protocol::Returned set_up;
  if (function.set_up) set_up = call_untimed(message_for(*function.set_up));
  const Stopwatch clock;
  CallResult result{set_up.gpu_error.empty()
                        ? request<protocol::Returned>(std::move(message), setup_.timeout)
                        : set_up};
  result.runner_seconds = clock.seconds();
  if (function.set_up) result.set_up_seconds = set_up.seconds;
  if (function.tear_down && result.gpu_error.empty())
    result.gpu_error = call_untimed(message_for(*function.tear_down)).gpu_error;
  if (setup_.outside_clock) result.seconds = result.runner_seconds;
  if (result.no_trace.empty()) result.no_trace = no_trace;
  if (options.whole && setup_.memory == Memory::device && result.gpu_error.empty())
    request<protocol::Done>(protocol::Fetch(), setup_seconds);
  result.events = take_events();
  return result;
}

void Worker::quit() {
  shutdown(socket_.get(), SHUT_WR);
  child_->finish(10);
}

}  // namespace gpulab
