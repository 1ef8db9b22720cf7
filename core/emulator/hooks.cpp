// The calls that the compiler and the rewriter put in a module, under the names of the sanitizers
// whose place we take.
#include <cstring>

#include "emulator/launch.hpp"
#include "emulator/transfers.hpp"

namespace gpulab::emulator {
namespace {

void on_access(const volatile void* address, std::size_t size, How how,
               const void* return_address) {
  if (in_kernel) {
    running->spend(1, return_address);
    running->access(address_of(address), size, how, return_address);
  } else {
    host_access(address_of(address), size, how != How::read);
  }
}

void on_volatile(const volatile void* address, std::size_t size, How how,
                 const void* return_address) {
  if (in_kernel && !running->block().current().owns(address_of(address))) running->poll();
  on_access(address, size, how, return_address);
}

Launch& launch_at(const void* return_address) {
  if (in_kernel) return *running;
  Report report{"error", "kernel-called"};
  Frames frames = image().frames();
  // The first is inside the kernel or the device function; the call is of more use.
  if (frames.size() > 1 && frames[0] == image().site_of(return_address))
    frames.erase(frames.begin());
  report.text = fmt::format("At {}, the host calls GPU code like a function.", report.at(frames));
  report.hint = "A kernel is started with kernel<<<blocks, threads>>>(arguments).";
  stop(report);
}

// For a call that lets other threads run.
Block& block_at(const void* return_address) {
  launch_at(return_address).finish_write();
  return running->block();
}

}  // namespace
}  // namespace gpulab::emulator

namespace emulator = gpulab::emulator;
using emulator::How;

#define GPULAB_CALLER __builtin_return_address(0)

namespace gpulab_emulator {

void enter(const char* kernel, int most_threads, int) {
  emulator::launch_at(GPULAB_CALLER)
      .enter(kernel, most_threads, emulator::image().site_of(GPULAB_CALLER));
}

void leave() { emulator::running->block().current().returned = true; }
void fence() { emulator::launch_at(GPULAB_CALLER).fence(); }
int lane_id() {
  return static_cast<int>(emulator::launch_at(GPULAB_CALLER).block().current().number %
                          emulator::lanes_in_a_warp);
}
int barrier(int line, bool vote) {
  return emulator::block_at(GPULAB_CALLER)
      .barrier(line, vote, emulator::image().site_of(GPULAB_CALLER));
}

std::uint64_t meet(WarpOp op, unsigned mask, std::uint64_t value, int lane) {
  return emulator::block_at(GPULAB_CALLER)
      .meet(op, mask, value, lane, emulator::image().site_of(GPULAB_CALLER));
}

void begin_atomic(const volatile void* address, size_t bytes, bool sums) {
  emulator::Launch& launch = emulator::launch_at(GPULAB_CALLER);
  launch.poll();
  launch.access(emulator::address_of(address), bytes, sums ? How::atomic_sum : How::atomic_choice,
                GPULAB_CALLER);
  launch.in_atomic = true;
}

void end_atomic() { emulator::running->in_atomic = false; }

void lacks(const char* feature) { emulator::stop({"unsupported", "unsupported", feature}); }

void trap() {
  emulator::Report report{"error", "assertion"};
  report.text =
      emulator::launch_at(GPULAB_CALLER).who(report, emulator::image().site_of(GPULAB_CALLER)) +
      " calls __trap().";
  emulator::running->fault(cudaErrorLaunchFailure, report);
}

}  // namespace gpulab_emulator

// NOLINTBEGIN(bugprone-macro-parentheses): names and types
#define GPULAB_ACCESS_HOOKS(size)                                                                 \
  void __tsan_read##size(void* at) { emulator::on_access(at, size, How::read, GPULAB_CALLER); }   \
  void __tsan_write##size(void* at) { emulator::on_access(at, size, How::write, GPULAB_CALLER); } \
  void __tsan_volatile_read##size(void* at) {                                                     \
    emulator::on_volatile(at, size, How::read, GPULAB_CALLER);                                    \
  }                                                                                               \
  void __tsan_volatile_write##size(void* at) {                                                    \
    emulator::on_volatile(at, size, How::write, GPULAB_CALLER);                                   \
  }

// The host's own atomics, of OpenMP and std::atomic, only have to work.
#define GPULAB_FETCH_HOOK(bits, T, op)                       \
  T __tsan_atomic##bits##_fetch_##op(T* at, T value, int) {  \
    return __atomic_fetch_##op(at, value, __ATOMIC_SEQ_CST); \
  }

#define GPULAB_EXCHANGE_HOOK(bits, T, strength)                                                  \
  int __tsan_atomic##bits##_compare_exchange_##strength(T* at, T* expected, T value, int, int) { \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST,             \
                                       __ATOMIC_SEQ_CST);                                        \
  }

#define GPULAB_ATOMIC_HOOKS(bits, T)                                                               \
  T __tsan_atomic##bits##_load(const T* at, int) { return __atomic_load_n(at, __ATOMIC_SEQ_CST); } \
  void __tsan_atomic##bits##_store(T* at, T value, int) {                                          \
    __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                                 \
  }                                                                                                \
  T __tsan_atomic##bits##_exchange(T* at, T value, int) {                                          \
    return __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST);                                       \
  }                                                                                                \
  GPULAB_FETCH_HOOK(bits, T, add)                                                                  \
  GPULAB_FETCH_HOOK(bits, T, sub)                                                                  \
  GPULAB_FETCH_HOOK(bits, T, and)                                                                  \
  GPULAB_FETCH_HOOK(bits, T, or)                                                                   \
  GPULAB_FETCH_HOOK(bits, T, xor)                                                                  \
  GPULAB_EXCHANGE_HOOK(bits, T, strong)                                                            \
  GPULAB_EXCHANGE_HOOK(bits, T, weak)
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {

GPULAB_ACCESS_HOOKS(1)
GPULAB_ACCESS_HOOKS(2)
GPULAB_ACCESS_HOOKS(4)
GPULAB_ACCESS_HOOKS(8)
GPULAB_ACCESS_HOOKS(16)
GPULAB_ATOMIC_HOOKS(8, std::uint8_t)
GPULAB_ATOMIC_HOOKS(16, std::uint16_t)
GPULAB_ATOMIC_HOOKS(32, std::uint32_t)
GPULAB_ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_init() {}
void __tsan_vptr_update(void*, void*) {}
void __tsan_atomic_signal_fence(int) {}
void __tsan_atomic_thread_fence(int) { std::atomic_thread_fence(std::memory_order_seq_cst); }
void __tsan_read_range(void* at, size_t size) {
  emulator::on_access(at, size, How::read, GPULAB_CALLER);
}
void __tsan_write_range(void* at, size_t size) {
  emulator::on_access(at, size, How::write, GPULAB_CALLER);
}

// The linker sends these here: the C library is not instrumented, and a sanitized gpulab has the
// last two itself.
void* __wrap_memmove(void* to, const void* from, size_t size) {
  emulator::on_access(from, size, How::read, GPULAB_CALLER);
  emulator::on_access(to, size, How::write, GPULAB_CALLER);
  return std::memmove(to, from, size);
}

void* __wrap_memcpy(void* to, const void* from, size_t size)
    __attribute__((alias("__wrap_memmove")));

void* __wrap_memset(void* to, int value, size_t size) {
  emulator::on_access(to, size, How::write, GPULAB_CALLER);
  return std::memset(to, value, size);
}

void __wrap___assert_fail(const char* condition, const char*, unsigned, const char*) {
  emulator::Report report{"error", "assertion"};
  if (!emulator::in_kernel) {
    report.text = fmt::format("At {}, an assertion fails: {}",
                              report.at(emulator::image().frames()), condition);
    emulator::stop(report);
  }
  report.text = emulator::running->who(report, emulator::image().site_of(GPULAB_CALLER)) +
                " fails an assertion: " + condition;
  emulator::running->fault(cudaErrorAssert, report);
}

void __wrap___sanitizer_cov_trace_pc() {
  emulator::in_kernel ? emulator::running->spend(1, GPULAB_CALLER) : emulator::spend_on_host(1);
}

struct GpulabMisalignment {
  const char* file;
  std::uint32_t line, column;
  const void* type;
  std::uint8_t log_alignment;
};

void __wrap___ubsan_handle_type_mismatch_v1(const GpulabMisalignment* what,
                                            emulator::Address address) {
  if (!emulator::in_kernel || emulator::running->block().current().owns(address)) return;
  emulator::Report report{"error", "misaligned"};
  report.text = emulator::running->who(report, emulator::image().site_of(GPULAB_CALLER));
  report.text += fmt::format(
      " uses a type that must start at a multiple of {} bytes, at an address {} past one.",
      1U << what->log_alignment, address % (1U << what->log_alignment));
  report.hint =
      "Likely cause: a pointer is cast to a vector type at an offset, or a row length, that is no "
      "multiple of the vector.";
  emulator::running->fault(cudaErrorMisalignedAddress, report);
}
}
#pragma GCC visibility pop
