// What the emulator watches in the host's own code: where it reads and writes, and whether it ends.
#pragma once

#include "emulator/observers/position.hpp"
#include "worker/protocol.hpp"

namespace gpulab::emulator {

// In the frames of the running host thread's callers.
[[gnu::always_inline]] inline bool is_on_stack(Address address) {
  return address - address_of(__builtin_frame_address(0)) < worker_stack_bytes;
}

// It ends the process if the host may not go there.
void host_access(AccessKind kind, Address address, std::size_t bytes);
// For what another thread may change: the calling one may be waiting, and is not stuck.
void note_host_progress();

// For the thread that calls the lab's function.
void restart_host_steps();
// When a host thread's batch of steps is used up. It ends the process if the thread is past the
// call's limit, or only repeats itself.
void review_host_steps();

}  // namespace gpulab::emulator
