#include "emulator/counters/merging.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t farthest_look = 256;

using Offset = std::int64_t;

Offset offset_between(const WarpRequest& from, const WarpRequest& to) {
  return static_cast<Offset>(to.first_address() - from.first_address());
}

// In every lane `later` is the same few bytes from `first`, as when only a constant sets them
// apart.
bool is_neighbour(const WarpRequest& first, const WarpRequest& later) {
  const Offset offset = offset_between(first, later);
  if (later.lanes != first.lanes || std::cmp_greater_equal(std::abs(offset), widest_access))
    return false;
  bool is_same_for_all = true;
  for_each_lane(first.lanes, [&](std::size_t lane) {
    is_same_for_all &= static_cast<Offset>(later.addresses[lane] - first.addresses[lane]) == offset;
  });
  return is_same_for_all;
}

// Whether the compiler must fear that the order of the two matters.
bool is_obstacle(const WarpRequest& moved, const WarpRequest& other, bool has_restrict) {
  const bool is_shared = moved.space == Space::shared;
  const bool writes = other.stores() || other.opcode == Opcode::atomic;
  if (is_shared != (other.space == Space::shared) || (!moved.stores() && !writes)) return false;
  if (moved.buffer != other.buffer) return !is_shared && !has_restrict;
  return !is_neighbour(moved, other) || offset_between(moved, other) == 0;
}

// The requests that lie in one aligned stretch with the first, and could be done together with it.
struct Chunk {
  Offset start = 0;  // from the first's address
  std::vector<std::size_t> members = {};
  unsigned bytes_used = 0;  // a bit for each
  bool is_provably_aligned = false;
};

std::optional<Chunk> chunk_of(std::span<const WarpRequest> requests,
                              const std::vector<std::size_t>& neighbours, std::size_t width) {
  const WarpRequest& first = requests[neighbours[0]];
  const Address excess = first.first_address() % width;
  bool lanes_agree = true;
  for_each_lane(first.lanes,
                [&](std::size_t lane) { lanes_agree &= first.addresses[lane] % width == excess; });
  if (!lanes_agree) return std::nullopt;
  // nvcc lays out shared memory itself. Of a global pointer it knows only the type's alignment.
  Chunk chunk{.start = -static_cast<Offset>(excess),
              .is_provably_aligned =
                  first.space == Space::shared && std::size_t{1} << first.known.zero_bits >= width};
  for (const std::size_t n : neighbours) {
    const Offset at = offset_between(first, requests[n]) - chunk.start;
    if (at < 0 || static_cast<std::size_t>(at) + requests[n].bytes > width) continue;
    chunk.members.push_back(n);
    chunk.bytes_used |= ((1U << requests[n].bytes) - 1) << at;
    chunk.is_provably_aligned |= at == 0 && requests[n].alignment >= width;
  }
  return chunk;
}

void merge_with_neighbours(std::span<WarpRequest> requests,
                           const std::vector<std::size_t>& neighbours) {
  WarpRequest& first = requests[neighbours[0]];
  for (std::size_t width = widest_access; width >= first.bytes; width /= 2) {
    const std::optional<Chunk> chunk = chunk_of(requests, neighbours, width);
    if (!chunk || (width > first.bytes && !chunk->is_provably_aligned)) continue;
    const auto used = static_cast<std::size_t>(std::popcount(chunk->bytes_used));
    if (first.stores() ? used < width : 2 * used <= width) continue;
    for (const std::size_t member : std::span(chunk->members).subspan(1))
      requests[member].merged_into = neighbours[0];
    for (Address& address : first.addresses) address += static_cast<Address>(chunk->start);
    first.bytes = width;
    return;
  }
}

}  // namespace

void merge_requests(std::span<WarpRequest> requests, bool has_restrict) {
  std::vector<std::size_t> neighbours;
  for (std::size_t r = 0; r < requests.size(); ++r) {
    const WarpRequest& first = requests[r];
    if (first.merged_into || (first.opcode != Opcode::load && first.opcode != Opcode::store))
      continue;
    neighbours.assign(1, r);
    for (std::size_t l = r + 1; l < std::min(requests.size(), r + farthest_look); ++l) {
      const WarpRequest& later = requests[l];
      if (is_obstacle(first, later, has_restrict)) break;
      if (later.opcode == first.opcode && !later.merged_into && is_neighbour(first, later))
        neighbours.push_back(l);
    }
    if (neighbours.size() > 1) merge_with_neighbours(requests, neighbours);
  }
}

}  // namespace gpulab::emulator
