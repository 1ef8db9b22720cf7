// The worker: loads one variant and calls it when the runner asks. It never sees the reference or
// the right answer.
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdio>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/places.hpp"
#include "results/timeline.hpp"
#include "worker/process/buffers.hpp"
#include "worker/process/host_calls.hpp"
#include "worker/process/last_words.hpp"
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
  Json handle(const Json& request) {
    const std::string op = request.at("op");
    if (op == "call") return call(request);
    try {
      if (op == "load") load(request);
      if (op == "bind") bind(request);
      if (op == "prepare") return prepare(request.at("tracer"));
      if (op == "fetch") buffers_->download_inputs_and_guards();
    } catch (const Error& error) {
      return {{"unavailable", error.what()}};
    }
    return Json::object();
  }

 private:
  void load(const Json& request) {
    if (request.at("processor") == "gpu") devices_ = cuda_devices();
    if (request.at("processor") == "emulator") devices_ = emulated_devices(request.at("gpus"));

    if (devices_) devices_->open();
    const std::string file = request.at("module");
    watch_module(file);
    void* module = dlopen(file.c_str(), RTLD_NOW);
    if (!module) throw Error("it cannot be loaded: {}", replace_all(dlerror(), file + ": ", ""));
    if (devices_) devices_->adopt(module);
    entry_ = reinterpret_cast<gpulab_module_entry*>(dlsym(module, "gpulab_entry"));
    if (!entry_) throw Error("it is no gpulab module");
    after_call_ = reinterpret_cast<void (*)()>(dlsym(module, "gpulab_after_call"));
    const auto obstacle = reinterpret_cast<const char* (*)()>(dlsym(module, "gpulab_obstacle"));
    if (const char* reason = obstacle ? obstacle() : nullptr) throw Error("{}", reason);
  }

  void bind(const Json& request) {
    watch_buffers(nullptr);
    buffers_.reset();
    if (devices_) devices_->open();
    const Memory memory = request.at("memory") == "host"     ? Memory::host
                          : request.at("memory") == "pinned" ? Memory::pinned
                                                             : Memory::device;
    buffers_.emplace(request.at("slots").get<std::vector<Slot>>(), memory, devices_.get());
    watch_buffers(&*buffers_);
  }

  Json prepare(const std::string& tracer_file) {
    const bool trace = !tracer_file.empty();
    const bool lost = devices_->was_reset();
    devices_->open();
    if (lost) buffers_->attach();
    buffers_->upload_poison_and_guards();
    if (trace && !buffers_->on_device()) devices_->flush_caches();
    devices_->synchronize();
    try {
      if (trace) start_tracer(tracer_file);
    } catch (const std::exception& error) {
      return {{"no_trace", error.what()}};
    }
    return Json::object();
  }

  void start_tracer(const std::string& file) {
    void* library = dlopen(file.c_str(), RTLD_NOW);
    if (!library) throw Error("{}. Add CUPTI's folder to LD_LIBRARY_PATH.", dlerror());
    Tracer* tracer = reinterpret_cast<decltype(&gpulab_tracer)>(dlsym(library, "gpulab_tracer"))();
    tracer->start();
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

  std::vector<gpulab_argument> arguments_of(const Json& request) const {
    std::vector<gpulab_argument> arguments;
    for (const auto& given : request.at("arguments")) {
      const gpulab_value value = given.is_number() ? gpulab_value{} : value_from(given);
      arguments.push_back(
          {value.integer, value.real,
           given.is_number() ? buffers_->argument(given) : const_cast<char*>(value.text)});
    }
    return arguments;
  }

  Json call(const Json& request) {
    set_params(request.at("params"));
    const std::vector<gpulab_argument> arguments = arguments_of(request);
    const bool watch = request.at("watch");
    Json reply = Json::object();
    Timeline timeline;
    double until_return = 0, seconds = 0;
    try {
      if (devices_) devices_->begin_call(request.at("params").contains("gpulab.suppress"));
      const Stopwatch clock;
      buffers_->upload_inputs();
      if (tracer_ && buffers_->on_device()) {
        extend(timeline);
        devices_->flush_caches();
        tracer_->take();
      }
      const double started = buffers_->on_device() ? clock.seconds() : 0;
      enter(arguments.data());
      seconds = until_return = clock.seconds();
      until_return -= started;
      if (devices_) {
        const auto at_return = watch ? buffers_->glance() : std::vector<std::byte>();
        devices_->synchronize();
        if (watch) reply["late"] = at_return != buffers_->glance();
        if (after_call_) after_call_();
        if (buffers_->on_device() && devices_->was_reset())
          throw Error("cudaDeviceReset freed the buffers, with the result in them");
        buffers_->download_outputs();
        seconds = clock.seconds();
      }
    } catch (const Error& error) {
      reply["gpu_error"] = error.what();
    }
    if (tracer_) {
      extend(timeline);
      std::exchange(tracer_, nullptr)->stop();
      if (timeline.size() <= max_traced) reply["timeline"] = timeline;
      if (timeline.size() > max_traced)
        reply["no_trace"] =
            fmt::format("it makes more than {} launches and copies in one call", max_traced);
    }
    if (watch) reply["libraries"] = loaded_libraries();
    std::fflush(nullptr);
    reply.update({{"seconds", seconds}, {"until_return", until_return}, {"notes", take_notes()}});
    return reply;
  }

  // An exception of the variant's ends the process where it is thrown, so that the line is known.
  void enter(const gpulab_argument* arguments) const noexcept { entry_(host_calls(), arguments); }

  gpulab_module_entry* entry_ = nullptr;
  void (*after_call_)() = nullptr;  // a watched module looks at its guard zones
  std::unique_ptr<Devices> devices_;
  std::optional<Buffers> buffers_;
  Tracer* tracer_ = nullptr;  // during a traced call
};

void serve() {
  Channel channel(worker_socket);
  Session session;
  while (channel.read_more()) {
    while (const auto request = channel.next()) {
      set_deadline(request->at("timeout"));
      const Json reply = session.handle(*request);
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
