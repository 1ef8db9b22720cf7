// The calls that a counted copy makes in the place of the sanitizers' hooks.
#include <gpulab/emulator/parts/engine.h>

#include "emulator/host/host.hpp"
#include "emulator/host/steps.hpp"

namespace gpulab::emulator {
namespace {

[[gnu::always_inline]] inline void count_access(const void* return_address, TraceStep step) {
  if (!running.counter || running.owns(step.address)) return;
  step.site = site_of(return_address);
  running.counter->access(step);
}

}  // namespace
}  // namespace gpulab::emulator

namespace emulator = gpulab::emulator;
using emulator::address_of, emulator::running;

void gpulab_emulator::announce_atomic(const volatile void* address, size_t bytes,
                                      AtomicUpdate update) {
  emulator::count_access(GPULAB_CALLER, {.bytes = static_cast<std::uint16_t>(bytes),
                                         .update = update,
                                         .address = address_of(address)});
}

#pragma GCC visibility push(default)
extern "C" {

void gpulab_count_entry() {
  if (running.counter && running.counter->enter_block(emulator::site_of(GPULAB_CALLER)))
    running.block->rest();
  emulator::take_step(GPULAB_CALLER);
}

void gpulab_count_access(void* at) {
  emulator::count_access(GPULAB_CALLER, {.address = address_of(at)});
}

void gpulab_count_range(void* at, size_t size) {
  constexpr size_t most_counted = 4096;
  emulator::count_access(GPULAB_CALLER,
                         {.bytes = static_cast<std::uint16_t>(std::min(size, most_counted)),
                          .address = address_of(at)});
}

void gpulab_count_volatile(void* at) {
  if (!running.block || running.owns(address_of(at))) return;
  running.block->note_polling();
  running.block->poll(address_of(at));
  emulator::count_access(GPULAB_CALLER, {.address = address_of(at)});
}
}
#pragma GCC visibility pop
