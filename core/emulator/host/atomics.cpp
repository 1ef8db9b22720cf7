// The atomics and fences of OpenMP, OpenACC and std::atomic. The names are the thread sanitizer's.

#include "emulator/host/access.hpp"
#include "emulator/host/locks.hpp"

namespace gpulab::emulator {
namespace {

enum class AtomicUse : std::uint8_t { load, store, update };

// The upper bits of an order are hints.
bool acquires(int order) {
  order &= 7;
  return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}
bool releases(int order) { return (order & 7) >= __ATOMIC_RELEASE; }

void before_atomic(const void* return_address, Span memory, AtomicUse use, int order) {
  if (running.block) return;
  CpuThread& self = this_thread();
  host().scheduler.take_turns();
  if (self.seat && use == AtomicUse::update) self.seat->has_synchronized = true;
  const bool reads = use != AtomicUse::store, writes = use != AtomicUse::load;
  if (const Sync* sync = reads ? sync_if_any_at(memory.start) : nullptr)
    acquires(order) ? acquire(*sync) : self.for_next_fence.merge(*sync);
  host_access(return_address, memory.start, memory.bytes, writes, true);
  if (writes && releases(order)) {
    release(sync_at(memory.start));
  } else if (writes && self.before_fence.last_release >= host().call_start) {
    sync_at(memory.start).merge(self.before_fence);
  }
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

// A kernel's unchecked blocks run side by side, so the operations stay atomic.
// NOLINTBEGIN(bugprone-macro-parentheses): names and types
#define GPULAB_FETCH_HOOK(bits, T, op)                                                   \
  T __tsan_atomic##bits##_fetch_##op(T* at, T value, int order) {                        \
    before_atomic(GPULAB_CALLER, {address_of(at), sizeof(T)}, AtomicUse::update, order); \
    return __atomic_fetch_##op(at, value, __ATOMIC_SEQ_CST);                             \
  }

#define GPULAB_EXCHANGE_HOOK(bits, T, strength)                                                 \
  int __tsan_atomic##bits##_compare_exchange_##strength(T* at, T* expected, T value, int order, \
                                                        int) {                                  \
    before_atomic(GPULAB_CALLER, {address_of(at), sizeof(T)}, AtomicUse::update, order);        \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST,            \
                                       __ATOMIC_SEQ_CST);                                       \
  }

#define GPULAB_ATOMIC_HOOKS(bits, T)                                                     \
  T __tsan_atomic##bits##_load(const T* at, int order) {                                 \
    before_atomic(GPULAB_CALLER, {address_of(at), sizeof(T)}, AtomicUse::load, order);   \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                        \
  }                                                                                      \
  void __tsan_atomic##bits##_store(T* at, T value, int order) {                          \
    before_atomic(GPULAB_CALLER, {address_of(at), sizeof(T)}, AtomicUse::store, order);  \
    __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                       \
  }                                                                                      \
  T __tsan_atomic##bits##_exchange(T* at, T value, int order) {                          \
    before_atomic(GPULAB_CALLER, {address_of(at), sizeof(T)}, AtomicUse::update, order); \
    return __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST);                             \
  }                                                                                      \
  GPULAB_FETCH_HOOK(bits, T, add)                                                        \
  GPULAB_FETCH_HOOK(bits, T, sub)                                                        \
  GPULAB_FETCH_HOOK(bits, T, and)                                                        \
  GPULAB_FETCH_HOOK(bits, T, or)                                                         \
  GPULAB_FETCH_HOOK(bits, T, xor)                                                        \
  GPULAB_EXCHANGE_HOOK(bits, T, strong)                                                  \
  GPULAB_EXCHANGE_HOOK(bits, T, weak)
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {

GPULAB_ATOMIC_HOOKS(8, std::uint8_t)
GPULAB_ATOMIC_HOOKS(16, std::uint16_t)
GPULAB_ATOMIC_HOOKS(32, std::uint32_t)
GPULAB_ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_atomic_signal_fence(int) {}

void __tsan_atomic_thread_fence(int order) {
  if (running.block) return;
  CpuThread& self = this_thread();
  if (acquires(order)) acquire(self.for_next_fence);
  if (releases(order)) release(self.before_fence);
  host().scheduler.take_turns();
}
}
#pragma GCC visibility pop
