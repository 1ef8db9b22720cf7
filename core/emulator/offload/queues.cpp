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
  if (placement.queue) acquire(offload_device(placement.device).queues[*placement.queue]);
}

Operation::~Operation() {
  Sync done;
  release(placement_.queue ? offload_device(placement_.device).queues[*placement_.queue] : done,
          hosts_strand_);
  run_strand(*hosts_strand_);
  host().timeline.acquire(done);
  hosts_strand_->span = strand_.span;
  forget_routes();
}

void wait_for_queue(const Placement& waiter, int device, std::optional<int> awaited) {
  Sync all;
  for (const auto& [number, queue] : offload_device(device).queues) {
    if (awaited.value_or(number) == number) all.merge(queue);
  }
  waiter.queue ? offload_device(waiter.device).queues[*waiter.queue].merge(all) : acquire(all);
  forget_routes();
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
