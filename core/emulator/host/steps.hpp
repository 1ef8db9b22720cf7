// Whether the host's own code ends.
#pragma once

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

}  // namespace gpulab::emulator
