#include "emulator/executor/budget.hpp"

#include <limits>

namespace gpulab::emulator {

Budget::Budget(const Scrutiny& asked)
    : scrutiny(asked),
      effort_left(6'000'000),
      most_sampled(24),
      steps_in_a_block(static_cast<std::int64_t>(2e8 + 64 * asked.work)),
      // Native code takes no longer than the task allows for this many.
      host_steps(static_cast<std::int64_t>(5e8 * std::max(asked.seconds, 2.0))),
      calls(300'000),
      unchecked_steps(2e10),
      instrumented_steps(4e9) {
  switch (asked.depth) {
    case Scrutiny::Depth::thorough:
    case Scrutiny::Depth::until_race: break;
    case Scrutiny::Depth::brief:
      effort_left = 100'000;
      most_sampled = 2;
      break;
    case Scrutiny::Depth::whole: effort_left = 200'000'000; break;
    case Scrutiny::Depth::dry:
      effort_left = 2'000'000;
      steps_in_a_block = 100'000;
      host_steps = 4'000'000;
      calls = 100'000;
      break;
    case Scrutiny::Depth::program:
      effort_left = 20'000'000;
      checked_steps_in_a_block = 20'000'000;
      steps_in_a_block = host_steps = calls = INT64_MAX / 2;
      unchecked_steps = instrumented_steps = std::numeric_limits<double>::infinity();
      break;
  }
  // Running out then blames nobody, so a block that waits for an earlier one need not wait long.
  if (asked.reverses_blocks) steps_in_a_block = static_cast<std::int64_t>(2e6 + 64 * asked.work);
  if (asked.counting == Scrutiny::Counting::requirement) {
    effort_left = 4'000'000;
    unchecked_steps = std::numeric_limits<double>::infinity();
  } else if (asked.counting == Scrutiny::Counting::profile) {
    effort_left = 30'000'000;
    unchecked_steps = is_program() ? 3e10 : 4e9;
  }
}

}  // namespace gpulab::emulator
