#include "emulator/host/short_copy.hpp"

#include "emulator/host/host.hpp"
#include "emulator/observers/unwritten.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t watched_bytes = sizeof(std::uint64_t);

}  // namespace

void note_if_short(const Extent& to, const Extent& from, const Region& source,
                   const Frames& place) {
  const HeapBlock* block = host().heap.find(to.start);
  const bool could_be_a_count =
      from.rows == 1 && from.start == source.start &&
      (from.width * sizeof(float) == source.bytes || from.width * sizeof(double) == source.bytes);
  if (!could_be_a_count || !block || !block->span.covers({to.start, source.bytes})) return;
  const std::size_t next = (from.width + watched_bytes - 1) / watched_bytes * watched_bytes;
  const Span left_out{to.start + next, watched_bytes}, on_gpu{from.start + next, watched_bytes};
  if (next + watched_bytes > source.bytes || holds_poison(on_gpu.start, on_gpu.bytes) ||
      value_in(on_gpu) == value_in(left_out))
    return;
  host().short_copy = {.left_out = left_out,
                       .old_value = value_in(left_out),
                       .block_number = block->number,
                       .event = {.copy = place, .bytes = from.width, .source = source}};
  forget_routes();
}

void watch_short_copy(const Use& use, Span& around) {
  if (!host().short_copy) return;
  around.narrow(use.memory.start, host().short_copy->left_out);
  if (!use.memory.overlaps(host().short_copy->left_out)) return;
  ShortCopy copy = *std::exchange(host().short_copy, std::nullopt);
  const HeapBlock* block = host().heap.find(copy.left_out.start);
  if (use.writes || !block || block->number != copy.block_number ||
      value_in(copy.left_out) != copy.old_value)
    return;
  copy.event.read = frames();
  runtime().witness(copy.event);
}

}  // namespace gpulab::emulator
