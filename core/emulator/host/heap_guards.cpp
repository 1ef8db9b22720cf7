#include "emulator/host/heap_guards.hpp"

#include "emulator/host/host.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t guard_bytes = 32;
constexpr std::byte guard_value{0xfd};
// The allocator keeps the block's size there, so it serves as a guard in front.
constexpr std::size_t header_bytes = sizeof(std::size_t);

// If not, a library has made the block longer without our seeing it, as getline does.
bool has_intact_guard(Span block) {
  return std::all_of(bytes_at(block.end()), bytes_at(block.end() + guard_bytes),
                     [](std::byte value) { return value == guard_value; });
}

}  // namespace

std::size_t with_guard(std::size_t bytes) {
  const bool can_be_allocated = bytes > 0 && bytes <= PTRDIFF_MAX;
  return can_be_allocated ? bytes + guard_bytes : bytes;
}

void fill_guard_of(Span block) { std::fill_n(bytes_at(block.end()), guard_bytes, guard_value); }

void check_heap_bounds(const CpuThread& thread, const Use& use, Span& around) {
  // Code that hops between many blocks needs a search for nearly every access.
  if (host().heap_searches_left == 0) return;
  --host().heap_searches_left;
  const Address address = use.memory.start;
  for (const HeapBlock* block : host().heap.neighbours_of(address)) {
    if (!block || !block->has_guard) continue;
    const Span guarded =
        Span::between(block->span.start - header_bytes, block->span.end() + guard_bytes);
    around.narrow(address, guarded);
    around.narrow(address, block->span);
    if (!guarded.holds(address) || block->span.covers(use.memory) || !has_intact_guard(block->span))
      continue;
    end_process(evidence::StrayAccess{.access = {.frames = frames(),
                                                 .kind = use.plain_kind(),
                                                 .bytes = use.memory.bytes,
                                                 .host_thread = thread.number_in_team(),
                                                 .in_region = thread.region != nullptr},
                                      .location = block->location_of(address)});
  }
}

}  // namespace gpulab::emulator
