#include "worker/worker.hpp"

#include <sys/socket.h>

#include <csignal>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/places.hpp"
#include "base/units.hpp"
#include "toolchain/tracer_library.hpp"

namespace gpulab {
namespace {

constexpr double setup_seconds = 120;  // for what is gpulab's own work: contexts, pinning, copies
constexpr std::size_t max_events = 10'000;

std::string first_devices(int count) {
  Strings devices = split(environment("CUDA_VISIBLE_DEVICES").value_or(""), ",");
  for (auto i = static_cast<int>(devices.size()); i < count; ++i)
    devices.push_back(std::to_string(i));
  devices.resize(static_cast<std::size_t>(count));
  return join(devices, ",");
}

Command worker_command(const WorkerSetup& setup) {
  Command command{setup.launcher};
  command.arguments.push_back(libexec_folder() / "gpulab-worker");
  command.output_limit = 4000;
  const std::string threads = std::to_string(setup.threads);
  command.environment = {
      {"OMP_NUM_THREADS", threads},
      {"OPENBLAS_NUM_THREADS", threads},
      {"OMP_STACKSIZE", fmt::format("{}B", worker_stack_bytes)},
      {"CUDA_VISIBLE_DEVICES", first_devices(setup.processor == Processor::gpu ? setup.gpus : 0)},
      {"ACC_DEVICE_TYPE", setup.processor == Processor::gpu ? "nvidia" : "host"}};
  // An OpenBLAS that is older than the CPU falls back to its slowest kernel, which would flatter
  // every speedup over it.
  if (!environment("OPENBLAS_CORETYPE") && __builtin_cpu_supports("avx2")) {
    command.environment["OPENBLAS_CORETYPE"] =
        __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell";
  }
  return command;
}

Json value_json(const gpulab_value& value) {
  return {value.integer, value.real, value.text ? Json(value.text) : Json()};
}

Json call_message(const Problem& problem, const Json& knobs, const CallOptions& options) {
  const Lab& lab = problem.lab();
  Json params = Json::object(), arguments = Json::array();
  for (const auto& spec : lab.params) {
    if (spec.use != ParamUse::knob) params[spec.name] = value_json(problem.value(spec.name));
  }
  for (const auto& [name, value] : knobs.items()) {
    if (!params.contains(name) && value.is_number_integer())
      params[name] = {value, value.get<double>(), nullptr};
  }
  if (options.suppress) params["gpulab.suppress"] = {1, 1.0, nullptr};
  for (const auto& argument : lab.signature.arguments) {
    const auto* buffer = find_named(lab.buffers, argument.name);
    arguments.push_back(
        buffer ? Json(buffer - lab.buffers.data())
               : params.value(argument.name, value_json(problem.value(argument.name))));
  }
  return {{"op", "call"}, {"params", params}, {"arguments", arguments}, {"watch", options.watch}};
}

}  // namespace

std::string Death::text() const {
  switch (cause) {
    case Cause::timeout: return fmt::format("it ran past the time limit of {:g} s", limit);
    case Cause::exit: return fmt::format("it called exit({}) instead of returning", ending.status);
    case Cause::stack_overflow:
      return fmt::format("stack overflow: it needs more than the {} MiB that a stack has",
                         worker_stack_bytes >> 20);
    default: break;
  }
  if (ending.signal == SIGKILL) return "it was killed, as happens when memory runs out";
  return ending.signal == 0 ? "it broke the connection to gpulab"
                            : fmt::format("it crashed ({})", signal_name(ending.signal));
}

Worker::Worker(WorkerSetup setup, const Arena& arena) : setup_(std::move(setup)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error("cannot start a worker: {}", last_error());
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  const timeval patience{5, 0};  // a worker that stops reading must not hold us
  setsockopt(socket_.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  channel_ = Channel(socket_.get());
  Command command = worker_command(setup_);
  command.descriptors = {theirs.get(), arena.descriptor()};
  std::vector<fs::path> readable = {libexec_folder(), setup_.module};
  if (setup_.processor == Processor::gpu && !tracer_library().obstacle)
    readable.push_back(tracer_library().file);
  child_ = std::make_unique<Child>(setup_.confine ? setup_.confine(command, readable) : command);
}

void Worker::throw_death(const Json& last_words, bool timed_out, double limit) {
  Death death;
  death.ending = child_->finish(timed_out ? 0 : 2);
  // A sandbox passes on a signal as a shell does.
  if (setup_.confine && death.ending.status > 128 && !last_words.contains("died"))
    death.ending = {0, death.ending.status - 128};
  death.limit = limit;
  death.events = std::move(events_);
  try {
    const std::string cause = last_words.value("died", "");
    death.frames = last_words.value("frames", death.frames);
    death.buffer = optional_at<std::size_t>(last_words, "buffer");
    death.offset = last_words.value("offset", std::int64_t{0});
    const bool exited = cause == "exit" || (cause.empty() && death.ending.signal == 0);
    if (cause == "signal") death.ending.signal = last_words.value("signal", 0);
    if (exited) death.cause = Death::Cause::exit;
    if (cause == "stack") death.cause = Death::Cause::stack_overflow;
    if (cause == "timeout" || timed_out) death.cause = Death::Cause::timeout;
    if (cause == "nonsense") death.ending.signal = 0;
  } catch (const Json::exception&) {
    death.cause = Death::Cause::crash;
  }
  throw death;
}

Json Worker::request(Json message, double seconds) {
  message["timeout"] = seconds;
  const Stopwatch waited;
  for (bool open = channel_.send(message);;) {
    while (auto reply = channel_.next()) {
      if (reply->is_null()) throw_death({{"died", "nonsense"}}, false, seconds);
      if (reply->contains("died")) throw_death(*reply, false, seconds);
      if (reply->contains("unavailable")) throw Unavailable(format_value((*reply)["unavailable"]));
      if (!reply->contains("event")) return std::move(*reply);
      if (events_.size() < max_events) events_.push_back(std::move(*reply));
    }
    // The worker's own alarm comes first, since it can say where the code was.
    if (!open || waited.seconds() > seconds + 1) throw_death(Json::object(), open, seconds);
    if (child_->wait_readable(socket_.get(), 0.25)) {
      open = channel_.read_more();
    } else {
      open = child_->running();
      if (setup_.while_waiting) setup_.while_waiting();
    }
  }
}

void Worker::load() {
  request({{"op", "load"},
           {"module", fs::absolute(setup_.module)},
           {"processor", name_of(setup_.processor)},
           {"gpus", setup_.gpus}},
          setup_.timeout + (setup_.processor == Processor::gpu ? setup_seconds : 0));
}

void Worker::bind(const std::vector<Slot>& slots) {
  request({{"op", "bind"}, {"slots", slots}, {"memory", name_of(setup_.memory)}}, setup_seconds);
}

CallResult Worker::call(const Problem& problem, const Json& knobs, const CallOptions& options) {
  const bool has_devices = setup_.processor != Processor::cpu;
  Json message = call_message(problem, knobs, options);
  CallResult result;
  try {
    if (has_devices) {
      const Module& tracer = options.trace ? tracer_library() : Module();
      const Json prepared = request({{"op", "prepare"}, {"tracer", tracer.file}}, setup_seconds);
      result.no_trace = tracer.obstacle ? tracer.obstacle.text() : prepared.value("no_trace", "");
    }
    const Stopwatch clock;
    const Json reply = request(std::move(message), setup_.timeout);
    result.runner_seconds = clock.seconds();
    result.seconds =
        setup_.outside_clock ? result.runner_seconds : reply.at("seconds").get<double>();
    result.until_return = reply.at("until_return");
    result.notes.update(reply.value("notes", Json::object()));
    result.timeline = reply.value("timeline", Timeline());
    result.no_trace = reply.value("no_trace", result.no_trace);
    result.gpu_error = reply.value("gpu_error", "");
    result.late = reply.value("late", false);
    result.libraries = reply.value("libraries", Strings());
    if (options.whole && setup_.memory == Memory::device && result.gpu_error.empty())
      request({{"op", "fetch"}}, setup_seconds);
  } catch (const Json::exception&) {
    throw_death({{"died", "nonsense"}}, false, 0);
  }
  result.events = std::exchange(events_, {});
  return result;
}

void Worker::quit() {
  shutdown(socket_.get(), SHUT_WR);
  child_->finish(10);
}

}  // namespace gpulab
