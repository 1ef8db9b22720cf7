// What events are made of: places in the code and in memory, and who went there.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/fields.hpp"

namespace gpulab {

// Offsets into a module's code, innermost call first. The runner turns them into lines.
using Frames = std::vector<std::uint64_t>;

namespace evidence {

enum class Space : std::uint8_t { device, constant, shared, local, managed, pinned, pageable };
enum class Origin : std::uint8_t { allocated, registered, variable, lab };

enum class FreedBy : std::uint8_t { call, destructor, reset };

struct Buffer {
  Space space = Space::device;
  Origin origin = Origin::allocated;
  std::size_t bytes = 0;
  int device = 0;
  std::string name = {};          // of a variable or a lab's buffer; dynamic shared memory has none
  std::size_t element_bytes = 0;  // in a lab's buffer or a local array
  std::size_t pitch = 0, row_bytes = 0;  // from cudaMallocPitch
  Frames made = {};
  std::optional<Frames> freed = {};
  FreedBy freed_by = FreedBy::call;
  GPULAB_FIELDS(space, origin, bytes, device, name, element_bytes, pitch, row_bytes, made, freed,
                freed_by)

  bool on_gpu() const { return space == Space::device || space == Space::constant; }
  bool on_host() const { return space == Space::pinned || space == Space::pageable; }
};

struct Location {
  Buffer buffer;
  std::int64_t offset = 0;  // in bytes, and maybe outside the buffer
  GPULAB_FIELDS(buffer, offset)
};

// The x, y and z of a grid or a block.
struct Sides {
  std::uint32_t x = 1, y = 1, z = 1;
  GPULAB_FIELDS(x, y, z)

  // It stops growing far above any limit of CUDA's, so that products of it cannot overflow.
  std::int64_t count() const { return static_cast<std::int64_t>(std::min(1e15, 1.0 * x * y * z)); }
};

// Both are counted along x first.
struct ThreadId {
  std::uint64_t block_number = 0;
  std::uint32_t thread_number = 0;
  Sides grid = {}, block = {};
  GPULAB_FIELDS(block_number, thread_number, grid, block)
};

enum class AccessKind : std::uint8_t {
  read,
  volatile_read,
  write,
  volatile_write,
  allocation,  // by cudaMallocAsync, which every use must follow
  // The rest are atomic.
  signal,           // a volatile write after a fence: it tells other threads that data is ready
  atomic_sum,       // such as atomicAdd, whose result depends on every other
  atomic_choice,    // such as atomicMax, which keeps one of the values
  atomic_compare,   // atomicCAS
  atomic_exchange,  // atomicExch, which is often meant as a store
};

constexpr bool is_read(AccessKind kind) { return kind <= AccessKind::volatile_read; }
constexpr bool is_atomic(AccessKind kind) { return kind >= AccessKind::signal; }
constexpr bool is_plain_write(AccessKind kind) { return !is_read(kind) && !is_atomic(kind); }

// By a kernel's thread, or by a function of CUDA's, or with neither by the host's own code.
struct Access {
  Frames frames;
  AccessKind kind = AccessKind::read;
  std::size_t bytes = 0;
  std::optional<ThreadId> thread = {};
  std::string call = {};
  std::optional<int> host_thread = {};  // its number, if it has a team
  bool in_region = false;               // of OpenACC's, or a target region
  GPULAB_FIELDS(frames, kind, bytes, thread, call, host_thread, in_region)

  bool has_negative_size() const { return static_cast<std::int64_t>(bytes) < 0; }
};

// Something that was queued on a stream.
struct Operation {
  enum class Sort : std::uint8_t { kernel, copy, staged_copy, call };

  Sort sort = Sort::kernel;  // a staged copy is from pageable memory, and outlasts its call
  std::string name = {};     // of the kernel, or of CUDA's function
  Frames frames = {};
  int device = 0;
  bool is_in_graph = false;
  GPULAB_FIELDS(sort, name, frames, device, is_in_graph)
};

}  // namespace evidence
}  // namespace gpulab
