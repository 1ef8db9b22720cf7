// What the emulator watches in the host's own code: where it reads and writes, and whether it ends.
#pragma once

#include "emulator/cuda/runtime.hpp"
#include "emulator/observers/position.hpp"
#include "worker/protocol.hpp"

namespace gpulab::emulator {

// In the frames of the running host thread's callers.
[[gnu::always_inline]] inline bool is_on_stack(Address address) {
  return address - address_of(__builtin_frame_address(0)) < worker_stack_bytes;
}

// The few stretches of memory in which the thread's accesses need no look.
struct FreeSpans {
  std::uint32_t generation = 0, next = 0;
  std::array<Span, 8> spans = {};
  bool has_progressed = false;  // since its last batch of steps
};

[[gnu::tls_model("initial-exec")]] inline constinit thread_local FreeSpans free_spans;

// It ends the process if the host may not go there.
void look_at_host_access(AccessKind kind, Address address, std::size_t bytes);

[[gnu::always_inline]] inline void host_access(AccessKind kind, Address address,
                                               std::size_t bytes) {
  if (kind != AccessKind::read && !is_on_stack(address)) free_spans.has_progressed = true;
  if (free_spans.generation == runtime().generation.load(std::memory_order_relaxed)) {
    for (const Span& span : free_spans.spans) {
      if (span.holds(address) && span.holds(address + bytes - 1)) return;
    }
  }
  if (bytes > 0) look_at_host_access(kind, address, bytes);
}

// For what another thread may change: the calling one may be waiting, and is not stuck.
void note_host_progress();

// For the thread that calls the lab's function.
void restart_host_steps();
// When a host thread's batch of steps is used up. It ends the process if the thread is past the
// call's limit, or only repeats itself.
void review_host_steps();

}  // namespace gpulab::emulator
