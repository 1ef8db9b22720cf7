// Where the loads and stores of the host's threads go, and those of a device's region, which such a
// thread runs.
#pragma once

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

// In the frames of the running host thread's callers.
inline bool is_on_stack(Address address) { return this_thread().stack.holds(address); }

// It ends the process if the thread may not go there.
void look_at_access(const void* return_address, Address address, std::size_t bytes, bool writes,
                    bool is_atomic);

[[gnu::always_inline]] inline void host_access(const void* return_address, Address address,
                                               std::size_t bytes, bool writes,
                                               bool is_atomic = false) {
  if (CpuThread* thread = own_thread) {
    if (writes && !thread->stack.holds(address)) thread->has_stored = true;
    const Route& route = thread->routes.likely(return_address);
    if (route.generation == runtime().generation && route.span.covers({address, bytes})) {
      if (!route.shadow) return;
      if (!is_checking(*thread)) return host().timeline.note_gap();
    }
  }
  look_at_access(return_address, address, bytes, writes, is_atomic);
}

// For a copy between the host and a device: one side of it.
void watch_copy(const Use& use, bool on_host);

// The innermost call of the module's that is not in one of the templates of CUDA's headers.
Site site_of_cuda_call(const Frames& callers);

// Which of the thread's constructs share the memory at an address, and which has made it private.
void find_sharers(const CpuThread& thread, Address address, const HeapBlock* block, Route& route);

}  // namespace gpulab::emulator
