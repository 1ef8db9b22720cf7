#include "worker/process/witness.hpp"

#include <dlfcn.h>

#include <gpulab/internal/watcher.hpp>
#include <mutex>

#include "worker/process/crash_report.hpp"

namespace gpulab {
namespace {

constexpr int most_at_one_place = 3;

struct EventKey {
  std::size_t type;
  Frames offsets;
  int host_thread, device;

  auto operator<=>(const EventKey&) const = default;
};

std::mutex events_mutex;
std::map<EventKey, int> events_sent;
int (*openmp_thread_number)() = nullptr;
thread_local evidence::Launch last_launch;

int device_in(const evidence::Event& event) {
  if (const auto* launch = std::get_if<evidence::Launch>(&event)) return launch->device;
  if (const auto* set = std::get_if<evidence::VariableSet>(&event)) return set->device;
  const auto* call = std::get_if<evidence::LibraryCall>(&event);
  return call ? call->device : 0;
}

void on_launch(const gpulab_detail::WatchedLaunch& launch) {
  last_launch = {.frames = module_frames(),
                 .grid = {launch.grid[0], launch.grid[1], launch.grid[2]},
                 .block = {launch.block[0], launch.block[1], launch.block[2]},
                 .dynamic_shared_bytes = launch.shared_bytes,
                 .device = launch.device};
  send_event(last_launch);
}

void on_refused_launch(const char* name, const char* text) {
  send_event(evidence::RefusedLaunch{.launch = last_launch, .error = {name, text}});
}

void on_failed_call(const char* call, const char* name, const char* text) {
  send_event(evidence::FailedCall{.frames = module_frames(), .call = call, .error = {name, text}});
}

void on_error_query() { send_event(evidence::ErrorQuery()); }

void on_copy(std::size_t bytes, bool to_gpu, bool from_gpu) {
  send_event(evidence::Copy{.frames = module_frames(),
                            .direction = evidence::Copy::direction_of(to_gpu, from_gpu),
                            .bytes = bytes});
}

void on_fill(int value) { send_event(evidence::Fill{.frames = module_frames(), .value = value}); }

void on_overrun(std::size_t allocation_bytes, std::size_t changed_bytes, bool past_end) {
  send_event(evidence::Overrun{
      .allocation_bytes = allocation_bytes, .changed_bytes = changed_bytes, .past_end = past_end});
}

gpulab_detail::Watcher watcher{.launch = on_launch,
                               .refused_launch = on_refused_launch,
                               .failed_call = on_failed_call,
                               .error_query = on_error_query,
                               .copy = on_copy,
                               .fill = on_fill,
                               .overrun = on_overrun};

}  // namespace

void send_event(const evidence::Event& event) {
  const int host_thread = openmp_thread_number ? openmp_thread_number() : 0;
  const EventKey key{.type = event.index(),
                     .offsets = evidence::offsets_in(event),
                     .host_thread = host_thread,
                     .device = device_in(event)};
  const std::lock_guard lock(events_mutex);
  // These come again and again, and name no place.
  const bool is_summary = std::holds_alternative<evidence::Authorship>(event) ||
                          std::holds_alternative<evidence::Tally>(event);
  if (!is_summary && ++events_sent[key] > most_at_one_place) return;
  WorkersEnd(worker_socket).send(protocol::Observation{host_thread, event});
}

void watch_calls_of(void* module) {
  openmp_thread_number = reinterpret_cast<int (*)()>(dlsym(module, "omp_get_thread_num"));
  using Attach = void (*)(const gpulab_detail::Watcher*);
  if (const auto attach = reinterpret_cast<Attach>(dlsym(module, "gpulab_watch"))) attach(&watcher);
}

void begin_watching(bool suppress_launches) {
  const std::lock_guard lock(events_mutex);
  events_sent.clear();
  watcher.suppresses_launches = suppress_launches;
}

}  // namespace gpulab
