// How much a call may do. Limits are counted in steps, not seconds, so that a call ends at the same
// place on every machine.
#pragma once

#include "evidence/events.hpp"
#include "evidence/scrutiny.hpp"

namespace gpulab::emulator {

struct Budget {
  explicit Budget(const Scrutiny& asked);

  bool is_dry() const { return scrutiny.depth == Scrutiny::Depth::dry; }
  bool is_program() const { return scrutiny.depth == Scrutiny::Depth::program; }

  Scrutiny scrutiny;

  // Steps and accesses that checked blocks may still take. Beyond it launches are sampled.
  // In counting, it is what each kernel's first launch may take.
  std::int64_t effort_left = 0;
  std::size_t most_sampled = 0;
  std::int64_t steps_in_a_block = 0, host_steps = 0;
  std::int64_t checked_steps_in_a_block = INT64_MAX;  // after which it runs on unchecked
  std::int64_t calls = 0;
  // Steps that the blocks of one launch may be expected to take, with and without an unchecked
  // copy. In counting, the first is what is left for all launches.
  double unchecked_steps = 0, instrumented_steps = 0;
};

}  // namespace gpulab::emulator
