#include "emulator/offload/region.hpp"

#include <cstring>

namespace gpulab::emulator {
namespace {

// The host's memory may be read-only, and then the two are the same.
void exchange(const Mapping& mapping, Span part) {
  std::array<std::byte, page_bytes> held;
  for (Address at = part.start; at < part.end(); at += held.size()) {
    const std::size_t bytes = std::min(held.size(), part.end() - at);
    std::byte *on_host = bytes_at(at), *on_device = bytes_at(mapping.on_device(at));
    if (std::memcmp(on_host, on_device, bytes) == 0) continue;
    std::memcpy(held.data(), on_host, bytes);
    std::memcpy(on_host, on_device, bytes);
    std::memcpy(on_device, held.data(), bytes);
  }
}

// What a region's clauses allow, however many iterations it has.
double threads_allowed_by(const Settings& sizes) {
  constexpr std::int64_t most_in_a_gang = 1024;
  if (!sizes.gangs) return INFINITY;
  const std::int64_t in_a_gang =
      sizes.lanes ? *sizes.lanes * sizes.workers.value_or(1) : most_in_a_gang;
  return std::max(1.0, static_cast<double>(*sizes.gangs) * static_cast<double>(in_a_gang));
}

}  // namespace

RunningRegion::RunningRegion(const Placement& placement)
    : operation_(placement, AgentSort::region),
      start_(host().timeline.advance()),
      scope_(this_thread().scopes.size() > 0 ? &this_thread().scopes.top() : nullptr),
      depth_(scope_ ? this_thread().scopes.size() - 1 : 0),
      allocations_before_(host().heap.allocations()),
      steps_at_start_(host().steps),
      span_at_start_(this_thread().strand->span) {
  runtime().witness(
      evidence::ComputeRegion{.frames = {placement.site}, .device = placement.device});
  if (runtime().ledger) runtime().ledger->add_kernel(running_operation(placement.device));
  runtime().authorship.credit_changes_to_host();
  this_thread().region = this;
  give_allowance(this_thread(), placement.site);
  forget_routes();
}

RunningRegion::~RunningRegion() {
  CpuThread& self = this_thread();
  host().races.finish_store();
  for (Mapping* mapping : exchanged_) take_out(*mapping);
  self.region = nullptr;
  runtime().authorship.credit_changes_to_gpu(0);
  count_steps(self);
  WorkTally& tally = host().on_devices;
  const std::int64_t steps = host().steps - steps_at_start_;
  tally.add_region(operation_.placement().site, steps, threads);
  tally.total.work += steps;
  // What runs in parallel in `kernels` is the compiler's choice.
  const bool is_left_to_compiler = scope_ && scope_->construct == gpulab_kernels;
  const std::int64_t span = is_left_to_compiler ? 0 : self.strand->span - span_at_start_;
  tally.total.span += span;
  if (!runtime().ledger) return;
  evidence::RegionTally& counted = runtime().ledger->region_at(operation_.placement().site);
  counted.is_left_to_compiler = is_left_to_compiler;
  counted.runs += 1;
  counted.work += static_cast<double>(steps);
  counted.span +=
      std::max(static_cast<double>(span),
               scope_ ? static_cast<double>(steps) / threads_allowed_by(scope_->settings) : 0);
  runtime().ledger->report_now_and_then(runtime().witness);
}

// The part that is in place is one stretch, which at least doubles when it grows. So a region that
// works on one row of a large array pays for little more than that row.
void RunningRegion::bring_in(Mapping& mapping, Span part) {
  constexpr std::size_t least_margin = 4096;
  Span& exchanged = mapping.exchanged;
  if (exchanged.covers(part)) return;
  if (exchanged.bytes == 0) {
    exchanged = {part.start, 0};
    exchanged_.push_back(&mapping);
  }
  Span valid = mapping.host;
  valid.narrow(part.start, mapping.array);
  const std::size_t margin = std::max(least_margin, exchanged.bytes);
  const Address start = part.start > exchanged.start
                            ? exchanged.start
                            : part.start - std::min(margin, part.start - valid.start);
  const Address end =
      part.end() <= exchanged.end() ? exchanged.end() : std::min(part.end() + margin, valid.end());
  exchange(mapping, Span::between(start, exchanged.start));
  exchange(mapping, Span::between(exchanged.end(), end));
  exchanged = Span::between(start, end);
}

void RunningRegion::take_out(Mapping& mapping) {
  if (mapping.exchanged.bytes == 0) return;
  host().races.finish_store();
  exchange(mapping, std::exchange(mapping.exchanged, {}));
  forget_routes();
}

}  // namespace gpulab::emulator
