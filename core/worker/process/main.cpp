// The worker: loads one variant and calls it when the runner asks. It never sees the reference or
// the right answer.
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdio>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "results/timeline.hpp"
#include "worker/process/buffers.hpp"
#include "worker/process/crash_report.hpp"
#include "worker/process/host_calls.hpp"
#include "worker/process/witness.hpp"
#include "worker/tracer/tracer.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_traced = 50'000;

Strings loaded_libraries() {
  Strings names;
  const auto add = [](dl_phdr_info* info, std::size_t, void* list) {
    static_cast<Strings*>(list)->push_back(fs::path(info->dlpi_name).filename());
    return 0;
  };
  dl_iterate_phdr(add, &names);
  return names;
}

std::unique_ptr<Devices> emulated_devices(int count) {
  void* library = dlopen((libexec_folder() / "libgpulab-emulator.so").c_str(), RTLD_NOW);
  if (!library) throw Error("the emulator cannot be loaded: {}", dlerror());
  const auto make = reinterpret_cast<decltype(&gpulab_emulated_devices)>(
      dlsym(library, "gpulab_emulated_devices"));
  return std::unique_ptr<Devices>(make(count, send_event));
}

class Session {
 public:
  protocol::Reply handle(const protocol::Action& action) {
    try {
      return std::visit([&](const auto& held) -> protocol::Reply { return perform(held); }, action);
    } catch (const Error& error) {
      return protocol::Refusal{error.what()};
    }
  }

 private:
  protocol::Done perform(const protocol::Load& load) {
    if (load.processor == Processor::gpu) devices_ = cuda_devices();
    if (load.processor == Processor::emulator) devices_ = emulated_devices(load.gpus);
    if (devices_) devices_->open();
    const std::string& file = load.module;
    watch_module(file);
    void* module = dlopen(file.c_str(), RTLD_NOW);
    if (!module) throw Error("it cannot be loaded: {}", replace_all(dlerror(), file + ": ", ""));
    if (devices_) devices_->adopt(module);
    watch_calls_of(module);
    module_ = module;
    if (!dlsym(module, "gpulab_entry")) throw Error("it is no gpulab module");
    after_call_ = reinterpret_cast<void (*)()>(dlsym(module, "gpulab_after_call"));
    const auto obstacle = reinterpret_cast<const char* (*)()>(dlsym(module, "gpulab_obstacle"));
    if (const char* reason = obstacle ? obstacle() : nullptr) throw Error("{}", reason);
    return {};
  }

  protocol::Done perform(const protocol::Bind& bind) {
    watch_buffers(nullptr);
    buffers_.reset();
    if (devices_) devices_->open();
    buffers_.emplace(bind, devices_.get());
    watch_buffers(&*buffers_);
    return {};
  }

  protocol::Done perform(const protocol::Fetch&) {
    buffers_->download_inputs_and_guards();
    return {};
  }

  protocol::Done perform(const protocol::Prepare& prepare) {
    const bool trace = !prepare.tracer.empty();
    const bool lost = devices_->was_reset();
    devices_->open();
    if (lost) buffers_->attach();
    buffers_->upload_poison_and_guards(lost ? std::vector<Range>() : prepare.poisoned);
    devices_->synchronize();
    try {
      if (trace) start_tracer(prepare.tracer);
    } catch (const std::exception& error) {
      return {.no_trace = error.what()};
    }
    return {};
  }

  void start_tracer(const std::string& file) {
    void* library = dlopen(file.c_str(), RTLD_NOW);
    if (!library) throw Error("{}. Add CUPTI's folder to LD_LIBRARY_PATH.", dlerror());
    Tracer* tracer = reinterpret_cast<decltype(&gpulab_tracer)>(dlsym(library, "gpulab_tracer"))();
    tracer->start();
    // The flush is also the control. Only a tracer that has seen it can show that no kernel ran.
    devices_->flush_caches();
    if (tracer->take().empty()) {
      tracer->stop();
      throw Error("the trace has no records, not even of gpulab's own work on the GPU");
    }
    tracer_ = tracer;
  }

  // Adds what the tracer has seen to the end of the timeline.
  void extend(Timeline& timeline) {
    const double end = timeline.empty() ? 0 : std::ranges::max(timeline, {}, &Activity::end).end;
    for (Activity& activity : tracer_->take()) {
      activity.start += end;
      activity.end += end;
      timeline.push_back(std::move(activity));
    }
  }

  gpulab_argument argument_from(const protocol::Argument& given) const {
    if (const auto* buffer = std::get_if<std::size_t>(&given))
      return {.pointer = buffers_->argument(*buffer)};
    const gpulab_value value = value_from(std::get<protocol::Value>(given));
    return {.integer = value.integer, .real = value.real, .pointer = const_cast<char*>(value.text)};
  }

  protocol::Returned perform(const protocol::Call& call) {
    set_params(call.params);
    begin_watching(call.suppress);
    protocol::Returned reply;
    try {
      call.is_timed ? time_call(call, reply) : call_off_the_clock(call, reply);
    } catch (const Error& error) {
      reply.gpu_error = error.what();
    }
    if (!call.is_timed) return reply;
    if (tracer_) finish_trace(reply);
    if (call.watch) reply.libraries = loaded_libraries();
    std::fflush(nullptr);
    reply.notes = take_notes();
    return reply;
  }

  std::vector<gpulab_argument> arguments_of(const protocol::Call& call) const {
    std::vector<gpulab_argument> arguments;
    for (const auto& given : call.arguments) arguments.push_back(argument_from(given));
    return arguments;
  }

  gpulab_module_entry* entry_of(const protocol::Call& call) const {
    void* named = dlsym(module_, ("gpulab_entry_" + call.function).c_str());
    return reinterpret_cast<gpulab_module_entry*>(named ? named : dlsym(module_, "gpulab_entry"));
  }

  // It must not do the function's work through pointers that it kept from an earlier call, so only
  // its own arguments can be reached.
  void call_off_the_clock(const protocol::Call& call, protocol::Returned& reply) {
    std::vector<std::size_t> own;
    for (const auto& given : call.arguments) {
      if (const auto* buffer = std::get_if<std::size_t>(&given)) own.push_back(*buffer);
    }
    for (const std::size_t buffer : own) buffers_->upload_input(buffer);
    if (devices_) devices_->begin_call(call);
    const Buffers::Hidden hidden(*buffers_, own);
    const Stopwatch clock;
    enter(entry_of(call), arguments_of(call).data());
    if (devices_) devices_->synchronize();
    reply.seconds = clock.seconds();
    if (!tracer_) return;
    devices_->flush_caches();
    tracer_->take();
  }

  // The total has the moves of device buffers in it, and the wait for the GPUs.
  void time_call(const protocol::Call& call, protocol::Returned& reply) {
    const std::vector<gpulab_argument> arguments = arguments_of(call);
    gpulab_module_entry* const entry = entry_of(call);
    const Stopwatch clock;
    buffers_->upload_inputs();
    if (devices_) devices_->begin_call(call);
    if (tracer_ && buffers_->on_device()) {
      extend(reply.timeline);
      devices_->flush_caches();
      tracer_->take();
    }
    const double entered = buffers_->on_device() ? clock.seconds() : 0;
    enter(entry, arguments.data());
    reply.seconds = clock.seconds();
    reply.until_return = reply.seconds - entered;
    if (!devices_) return;
    const auto at_return = call.watch ? buffers_->glance() : std::vector<std::byte>();
    devices_->synchronize();
    reply.late = call.watch && at_return != buffers_->glance();
    if (after_call_) after_call_();
    if (buffers_->on_device() && devices_->was_reset())
      throw Error("cudaDeviceReset freed the buffers, with the result in them");
    buffers_->download_outputs();
    reply.seconds = clock.seconds();
  }

  void finish_trace(protocol::Returned& reply) {
    extend(reply.timeline);
    std::exchange(tracer_, nullptr)->stop();
    if (reply.timeline.size() <= max_traced) return;
    reply.timeline.clear();
    reply.no_trace =
        translatable("it makes more than {} launches and copies in one call", max_traced);
  }

  // An exception of the variant's ends the process where it is thrown, so that the line is known.
  static void enter(gpulab_module_entry* entry, const gpulab_argument* arguments) noexcept {
    entry(host_calls(), arguments);
  }

  void* module_ = nullptr;
  void (*after_call_)() = nullptr;  // a watched module looks at its guard zones
  std::unique_ptr<Devices> devices_;
  std::optional<Buffers> buffers_;
  Tracer* tracer_ = nullptr;  // during a traced call
};

void serve() {
  WorkersEnd channel(worker_socket);
  Session session;
  while (channel.read_more()) {
    while (const auto request = channel.next()) {
      set_deadline(request->seconds);
      const protocol::Reply reply = session.handle(request->action);
      set_deadline(0);
      channel.send(reply);
    }
  }
  _exit(0);  // a variant's static destructors may not survive their context
}

}  // namespace
}  // namespace gpulab

int main() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that what was printed before a crash is seen
  gpulab::run_watched(gpulab::serve);
  return 1;
}
