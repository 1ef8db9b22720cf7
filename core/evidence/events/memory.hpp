// Accesses that go astray, or that read what nothing wrote.
#pragma once

#include "evidence/parts.hpp"

namespace gpulab::evidence {

struct StrayAccess {
  enum class Sort : std::uint8_t {
    outside,
    freed,
    null,
    unset,          // a pointer that was never given a value
    host_memory,    // by a kernel
    device_memory,  // by the host
    other_device,
    hosts_name,  // for a variable of the GPU's: the host's code took its address
    constant,
  };

  Sort sort = Sort::outside;
  Access access = {};
  std::optional<Location> location = {};
  int device = 0;  // that the kernel runs on
  // Of the threads that come after it in its block: how many there are, and how many stray too.
  std::uint32_t later_threads = 0, later_strays = 0;
  GPULAB_FIELDS(sort, access, location, device, later_threads, later_strays)
};

// In the host's code or a region's, where the compiler knows the array's length.
struct IndexOutsideArray {
  Frames frames;
  std::int64_t index = 0;
  std::string array_type;
  GPULAB_FIELDS(frames, index, array_type)
};

struct Misaligned {
  Access access;
  std::size_t alignment = 0, excess = 0;
  GPULAB_FIELDS(access, alignment, excess)
};

// On a real GPU, a guard zone beside an allocation has changed.
struct Overrun {
  std::size_t allocation_bytes = 0, changed_bytes = 0;
  bool past_end = true;
  GPULAB_FIELDS(allocation_bytes, changed_bytes, past_end)
};

struct UnwrittenRead {
  Access access;
  Location location;
  bool after_barrier = false;  // for a local array: one was passed since its declaration
  GPULAB_FIELDS(access, location, after_barrier)
};

// A program copies device memory to the host, and much of it still holds poison.
struct UnwrittenCopy {
  Frames frames;
  Location first;  // of the probes that find poison
  std::size_t probes = 0, unwritten = 0;
  GPULAB_FIELDS(frames, first, probes, unwritten)
};

// A program copies back a quarter or an eighth of a buffer, and reads on where that ends.
struct ReadPastCopy {
  Frames copy, read = {};
  std::size_t bytes = 0;
  Buffer source;
  GPULAB_FIELDS(copy, read, bytes, source)
};

// A plain copy takes the rows of a pitched allocation as if they had no padding.
struct UnpitchedCopy {
  Frames frames;
  Buffer buffer;
  GPULAB_FIELDS(frames, buffer)
};

// Two GPUs copy their results to the same element of an output.
struct SlicesOverlap {
  Frames frames;
  Location location;
  int first_device = 0, second_device = 0;
  GPULAB_FIELDS(frames, location, first_device, second_device)
};

// A function declares two extern __shared__ arrays of one type.
struct SharedAliased {
  Frames frames;
  std::string first, second;
  GPULAB_FIELDS(frames, first, second)
};

struct TooMuchShared {
  Frames frames;
  std::size_t bytes = 0, limit = 0;
  GPULAB_FIELDS(frames, bytes, limit)
};

struct Leak {
  Buffer buffer;
  GPULAB_FIELDS(buffer)
};

struct Uncoalesced {
  Frames frames;
  std::size_t bytes_moved = 0, bytes_used = 0;
  GPULAB_FIELDS(frames, bytes_moved, bytes_used)
};

struct BankConflict {
  Frames frames;
  std::size_t ways = 0;
  GPULAB_FIELDS(frames, ways)
};

}  // namespace gpulab::evidence
