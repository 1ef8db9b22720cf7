#include "emulator/host/heap.hpp"

#include <cstdlib>
#include <new>

#include "emulator/cuda/device_heap.hpp"
#include "emulator/host/heap_guards.hpp"
#include "emulator/host/host.hpp"
#include "emulator/offload/data_clauses.hpp"

namespace gpulab::emulator {

evidence::Location HeapBlock::location_of(Address address) const {
  return {.buffer = {.space = Space::pageable, .bytes = span.bytes, .made = {site}},
          .offset = static_cast<std::int64_t>(address - span.start)};
}

void Heap::add(HeapBlock block) {
  // A library may have freed these without our seeing it.
  auto first = blocks_.lower_bound(block.span.start);
  if (first != blocks_.begin() && std::prev(first)->second.span.overlaps(block.span)) --first;
  blocks_.erase(first, blocks_.lower_bound(block.span.end()));
  block.number = allocations_++;
  blocks_.emplace(block.span.start, block);
}

std::array<const HeapBlock*, 2> Heap::neighbours_of(Address address) const {
  const auto above = blocks_.upper_bound(address);
  return {above == blocks_.begin() ? nullptr : &std::prev(above)->second,
          above == blocks_.end() ? nullptr : &above->second};
}

const HeapBlock* Heap::find(Address address, Span* around) const {
  const auto [below, above] = neighbours_of(address);
  if (around && above) around->narrow(address, above->span);
  if (around && below) around->narrow(address, below->span);
  return below && below->span.holds(address) ? below : nullptr;
}

namespace {

void* note_allocation(const void* return_address, void* memory, std::size_t bytes,
                      bool has_guard = false) {
  if (!memory || bytes == 0 || running.block) return memory;
  if (has_guard) fill_guard_of({address_of(memory), bytes});
  host().heap.add({.span = {address_of(memory), bytes},
                   .site = site_of(return_address),
                   .born = host().timeline.advance(),
                   .made_in_team = this_thread().seat != nullptr,
                   .has_guard = has_guard});
  forget_routes();
  return memory;
}

void note_free(const void* return_address, void* memory) {
  if (!memory || running.block) return;
  if (const Region* region = runtime().regions.find(address_of(memory));
      region && region->origin == Origin::allocated && !region->freed &&
      region->start == address_of(memory))
    end_process(evidence::BadFree{.frames = frames(),
                                  .call = "free",
                                  .location = region->location_of(region->start),
                                  .is_hosts = true});
  host().races.finish_store();
  if (const HeapBlock* block = host().heap.find(address_of(memory)))
    note_host_frees(block->span, site_of(return_address));
  host().heap.remove(address_of(memory));
  forget_routes();
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

// The linker sends the module's calls here. The odd names are those of new and delete.
// NOLINTBEGIN(bugprone-macro-parentheses): names and parameters
#define GPULAB_NEW(name, parameters, ...)                                    \
  void* __wrap_##name parameters {                                           \
    if (uses_device_heap()) return allocate_in_kernel(GPULAB_CALLER, bytes); \
    return note_allocation(GPULAB_CALLER, __VA_ARGS__, bytes);               \
  }
#define GPULAB_GUARDED_NEW(name, allocate)                                           \
  void* __wrap_##name(size_t bytes) {                                                \
    if (uses_device_heap()) return allocate_in_kernel(GPULAB_CALLER, bytes);         \
    return note_allocation(GPULAB_CALLER, allocate(with_guard(bytes)), bytes, true); \
  }
#define GPULAB_DELETE(name, parameters, ...)                              \
  void __wrap_##name parameters {                                         \
    if (uses_device_heap()) return free_in_kernel(GPULAB_CALLER, memory); \
    note_free(GPULAB_CALLER, memory);                                     \
    __VA_ARGS__;                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {

GPULAB_GUARDED_NEW(malloc, std::malloc)
GPULAB_GUARDED_NEW(_Znam, ::operator new[])
GPULAB_NEW(aligned_alloc, (size_t alignment, size_t bytes), std::aligned_alloc(alignment, bytes))
GPULAB_NEW(_Znwm, (size_t bytes), ::operator new(bytes))
GPULAB_NEW(_ZnwmSt11align_val_t, (size_t bytes, std::align_val_t alignment),
           ::operator new(bytes, alignment))
GPULAB_NEW(_ZnamSt11align_val_t, (size_t bytes, std::align_val_t alignment),
           ::operator new[](bytes, alignment))
GPULAB_NEW(_ZnwmRKSt9nothrow_t, (size_t bytes, const std::nothrow_t& quiet),
           ::operator new(bytes, quiet))
GPULAB_NEW(_ZnamRKSt9nothrow_t, (size_t bytes, const std::nothrow_t& quiet),
           ::operator new[](bytes, quiet))
GPULAB_DELETE(free, (void* memory), std::free(memory))
GPULAB_DELETE(_ZdlPv, (void* memory), ::operator delete(memory))
GPULAB_DELETE(_ZdaPv, (void* memory), ::operator delete[](memory))
GPULAB_DELETE(_ZdlPvm, (void* memory, size_t), ::operator delete(memory))
GPULAB_DELETE(_ZdaPvm, (void* memory, size_t), ::operator delete[](memory))
GPULAB_DELETE(_ZdlPvSt11align_val_t, (void* memory, std::align_val_t alignment),
              ::operator delete(memory, alignment))
GPULAB_DELETE(_ZdaPvSt11align_val_t, (void* memory, std::align_val_t alignment),
              ::operator delete[](memory, alignment))
GPULAB_DELETE(_ZdlPvmSt11align_val_t, (void* memory, size_t, std::align_val_t alignment),
              ::operator delete(memory, alignment))

void* __wrap_calloc(size_t count, size_t bytes) {
  size_t all = 0;
  if (__builtin_mul_overflow(count, bytes, &all)) return nullptr;
  return note_allocation(GPULAB_CALLER, std::calloc(1, with_guard(all)), all, true);
}

void* __wrap_realloc(void* memory, size_t bytes) {
  note_free(GPULAB_CALLER, memory);
  return note_allocation(GPULAB_CALLER, std::realloc(memory, with_guard(bytes)), bytes, true);
}

int __wrap_posix_memalign(void** memory, size_t alignment, size_t bytes) {
  const int error = posix_memalign(memory, alignment, with_guard(bytes));
  if (error == 0) note_allocation(GPULAB_CALLER, *memory, bytes, true);
  return error;
}
}
#pragma GCC visibility pop
