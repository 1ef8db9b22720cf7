#include "emulator/host/constructs.hpp"

#include <cstring>
#include <gpulab/internal/poison.hpp>

namespace gpulab::emulator {

Scope& enter_scope(CpuThread& thread, gpulab_construct construct, Site site, Address frame) {
  Scope& scope = thread.scopes.push(construct, site, frame);
  scope.allocations_before = host().heap.allocations();
  return scope;
}

void leave_scopes(CpuThread& thread, std::size_t depth) {
  while (thread.scopes.size() > depth) {
    host().races.finish_store();
    if (const auto on_leaving = std::exchange(thread.scopes.top().on_leaving, nullptr))
      on_leaving();
    note_change_of(thread.scopes.top(), thread);
    thread.scopes.pop();
  }
}

void set_aside(Scope& scope, Item& item) {
  item.saved_at = scope.saved.size();
  scope.saved.insert(scope.saved.end(), bytes_at(item.memory.start), bytes_at(item.memory.end()));
}

bool has_changed(const Scope& scope, const Item& item) {
  return std::memcmp(bytes_at(item.memory.start), scope.saved.data() + *item.saved_at,
                     item.memory.bytes) != 0;
}

// A constant may be firstprivate, and may lie where nothing can be written.
void put_back(const Scope& scope, const Item& item) {
  if (has_changed(scope, item))
    std::memcpy(bytes_at(item.memory.start), scope.saved.data() + *item.saved_at,
                item.memory.bytes);
}

// Arithmetic changes a signalling NaN, so that what comes of it does not look unwritten too.
void make_unset(const Item& item) {
  const bool is_float = item.is_scalar && item.memory.bytes == sizeof(float);
  fill_with_poison(item.memory.start, item.memory.bytes,
                   is_float ? gpulab_detail::float_poison : gpulab_detail::poison);
}

void remember_scalars(Scope& loop) {
  for (Item& item : loop.items) {
    if (item.clause == gpulab_assigned && item.is_scalar) set_aside(loop, item);
  }
}

void begin_iterations(CpuThread& thread, Scope& scope) {
  Iterations& loop = scope.iterations;
  count_steps(thread);
  loop.span_at_start = loop.longest_span = thread.strand->span;
  loop.hole_begin = loop.hole_end = host().timeline.advance();
  if (loop.may_race) give_allowance(thread, scope.site);
}

void keep_to_safelen(Scope& scope) {
  Iterations& loop = scope.iterations;
  scope.recent_iterations.push_back(loop.hole_end);
  if (scope.recent_iterations.size() > scope.settings.safelen) scope.recent_iterations.pop_front();
  loop.hole_begin = std::max(loop.hole_begin, scope.recent_iterations.front());
}

void end_iterations(CpuThread& thread, Scope& scope) {
  count_steps(thread);
  thread.strand->span = std::max(thread.strand->span, scope.iterations.longest_span);
}

}  // namespace gpulab::emulator
