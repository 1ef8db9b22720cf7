// Whether the host's own code ends.
#pragma once

#include "emulator/executor/block.hpp"

namespace gpulab::emulator {

// For what the emulator does not control, such as a clock: the thread may be waiting, and is not
// stuck.
void note_host_progress();

// For the thread that calls the lab's function.
void restart_host_steps();
// For any other, before it runs code of the module's.
void give_first_steps();
// When a host thread's batch of steps is used up. It ends the process if the thread is past the
// call's limit, or only repeats itself. Otherwise the other threads get a turn.
void review_host_steps();
void review_long_block(const void* return_address);

// At each branch of the module's code, in a kernel or not.
[[gnu::always_inline]] inline void take_step(const void* return_address) {
  if (--running.steps_left >= 0) return;
  running.block ? review_long_block(return_address) : review_host_steps();
}

}  // namespace gpulab::emulator
