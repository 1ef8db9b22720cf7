// Entering and leaving constructs, their iterations, and their private copies.
#pragma once

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

Scope& enter_scope(CpuThread& thread, gpulab_construct construct, Site site, Address frame);
// Leaves the innermost until this many are left.
void leave_scopes(CpuThread& thread, std::size_t depth);

// As it starts or ends. A loop matters only to accesses that are checked.
inline void note_change_of(const Scope& scope, const CpuThread& thread) {
  const bool is_inner_loop = scope.construct == gpulab_loop || scope.construct == gpulab_omp_simd;
  if (!is_inner_loop || is_checking(thread) || scope.has_private_copies) forget_routes();
}

// The construct's code stays where it is, so a private copy is the variable itself, with its own
// value set aside until the construct ends.
void set_aside(Scope& scope, Item& item);
bool has_changed(const Scope& scope, const Item& item);
void put_back(const Scope& scope, const Item& item);
void make_unset(const Item& item);
// For the scalars that a loop assigns: the value that each has before the first iteration.
void remember_scalars(Scope& loop);

// After `scope.iterations` has been filled in.
void begin_iterations(CpuThread& thread, Scope& scope);
void end_iterations(CpuThread& thread, Scope& scope);
// Iterations that are at least that far apart stay in order.
void keep_to_safelen(Scope& scope);

[[gnu::always_inline]] inline void begin_iteration(CpuThread& thread, Scope& scope) {
  Iterations& loop = scope.iterations;

  if (loop.count_as_parallel) {
    count_steps(thread);
    loop.longest_span =
        std::max(loop.longest_span, std::exchange(thread.strand->span, loop.span_at_start));
  }
  if (!loop.may_race || (!is_checking(thread) && scope.settings.safelen == 0)) return;
  loop.hole_end = host().timeline.advance();
  if (scope.settings.safelen > 0) keep_to_safelen(scope);
}

}  // namespace gpulab::emulator
