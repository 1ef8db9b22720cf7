#include "emulator/host/heap.hpp"

#include <cstdlib>
#include <new>

#include "emulator/cuda/device_heap.hpp"
#include "emulator/host/host.hpp"
#include "emulator/offload/data_clauses.hpp"

namespace gpulab::emulator {

void Heap::add(HeapBlock block) {
  // A library may have freed these without our seeing it.
  auto first = blocks_.lower_bound(block.span.start);
  if (first != blocks_.begin() && std::prev(first)->second.span.overlaps(block.span)) --first;
  blocks_.erase(first, blocks_.lower_bound(block.span.end()));
  block.number = allocations_++;
  blocks_.emplace(block.span.start, block);
}

const HeapBlock* Heap::find(Address address, Span* around) const {
  const auto above = blocks_.upper_bound(address);
  if (around && above != blocks_.end()) around->narrow(address, above->second.span);
  if (above == blocks_.begin()) return nullptr;
  const HeapBlock& below = std::prev(above)->second;
  if (around) around->narrow(address, below.span);
  return below.span.holds(address) ? &below : nullptr;
}

namespace {

void* note_allocation(const void* return_address, void* memory, std::size_t bytes) {
  if (!memory || bytes == 0 || running.block) return memory;
  host().heap.add({.span = {address_of(memory), bytes},
                   .site = site_of(return_address),
                   .born = host().timeline.advance(),
                   .made_in_team = this_thread().seat != nullptr});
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
#define GPULAB_DELETE(name, parameters, ...)                              \
  void __wrap_##name parameters {                                         \
    if (uses_device_heap()) return free_in_kernel(GPULAB_CALLER, memory); \
    note_free(GPULAB_CALLER, memory);                                     \
    __VA_ARGS__;                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {

GPULAB_NEW(malloc, (size_t bytes), std::malloc(bytes))
GPULAB_NEW(aligned_alloc, (size_t alignment, size_t bytes), std::aligned_alloc(alignment, bytes))
GPULAB_NEW(_Znwm, (size_t bytes), ::operator new(bytes))
GPULAB_NEW(_Znam, (size_t bytes), ::operator new[](bytes))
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
  return note_allocation(GPULAB_CALLER, std::calloc(count, bytes), count * bytes);
}

void* __wrap_realloc(void* memory, size_t bytes) {
  note_free(GPULAB_CALLER, memory);
  return note_allocation(GPULAB_CALLER, std::realloc(memory, bytes), bytes);
}

int __wrap_posix_memalign(void** memory, size_t alignment, size_t bytes) {
  const int error = posix_memalign(memory, alignment, bytes);
  if (error == 0) note_allocation(GPULAB_CALLER, *memory, bytes);
  return error;
}
}
#pragma GCC visibility pop
