#include "emulator/offload/queues.hpp"

#include "emulator/offload/devices.hpp"

namespace gpulab::emulator {
namespace {

struct Arrival {
  Address start = 0;
  Moment moment = 0;
  Actor copy = {};
};

std::vector<Arrival> queued_arrivals;

}  // namespace

Operation::Operation(const Placement& placement, AgentSort sort)
    : placement_(placement), hosts_strand_(this_thread().strand) {
  count_steps(this_thread());
  strand_ =
      hosts_strand_->child({.sort = sort, .directive = placement.site, .queue = placement.queue});
  run_strand(strand_);
  if (!placement.queue) return;
  Queue& queue = offload_device(placement.device).queues[*placement.queue];
  queue.is_busy = true;
  acquire(queue.done);
}

Operation::~Operation() {
  if (placement_.queue) {
    Queue& queue = offload_device(placement_.device).queues[*placement_.queue];
    queue.newest = host().timeline.stamp();
    queue.directive = placement_.site;
  }
  Sync done;
  release(
      placement_.queue ? offload_device(placement_.device).queues[*placement_.queue].done : done,
      hosts_strand_);
  run_strand(*hosts_strand_);
  host().timeline.acquire(done);
  hosts_strand_->span = strand_.span;
  forget_routes();
}

Queued running_operation(int device) {
  // No stream of CUDA's has a negative number.
  const std::optional<int> queue = host().timeline.running().actor.queue;
  return {.device = device,
          .queue = queue ? INT64_MIN / 2 + *queue : -1,
          .stamp = host().timeline.stamp(),
          .follows = [](Moment moment) { return host().timeline.comes_before_running(moment); }};
}

void wait_for_queue(const Placement& waiter, int device, std::optional<int> awaited) {
  Sync all;
  for (auto& [number, queue] : offload_device(device).queues) {
    if (awaited.value_or(number) != number) continue;
    all.merge(queue.done);
    if (!waiter.queue) queue.is_busy = false;
  }
  waiter.queue ? offload_device(waiter.device).queues[*waiter.queue].done.merge(all) : acquire(all);
  forget_routes();
}

bool test_queue(const Placement& host, std::optional<int> tested) {
  bool was_busy = false;
  for (auto& [number, queue] : offload_device(host.device).queues) {
    if (tested.value_or(number) == number) was_busy |= std::exchange(queue.is_busy, false);
  }
  if (!was_busy) wait_for_queue(host, host.device, tested);
  return !was_busy;
}

bool has_busy_queue() {
  for (int device = 0; device < device_count(); ++device) {
    if (std::ranges::any_of(offload_device(device).queues,
                            [](const auto& numbered) { return numbered.second.is_busy; }))
      return true;
  }
  return false;
}

std::optional<Site> directive_under_way(Moment since) {
  for (int device = 0; device < device_count(); ++device) {
    for (const auto& [number, queue] : offload_device(device).queues) {
      if (queue.is_busy && queue.newest >= since &&
          !host().timeline.comes_before_running(queue.newest))
        return queue.directive;
    }
  }
  return std::nullopt;
}

void note_arrival(Span memory) {
  const Actor& copy = host().timeline.running().actor;
  const auto is_there = [&](Span output) { return output.overlaps(memory); };
  if (copy.queue && std::ranges::any_of(host().outputs, is_there))
    queued_arrivals.push_back(
        {.start = memory.start, .moment = host().timeline.stamp(), .copy = copy});
}

void check_outputs_have_arrived() {
  for (const Arrival& arrival : std::exchange(queued_arrivals, {})) {
    if (host().timeline.comes_before_running(arrival.moment)) continue;
    runtime().witness(evidence::CopyStillQueued{
        .copy = arrival.copy.agent(), .name = runtime().regions.find(arrival.start)->name});
    return;
  }
}

}  // namespace gpulab::emulator
