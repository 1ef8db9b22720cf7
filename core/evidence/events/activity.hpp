// What the code did, right or wrong.
#pragma once

#include "evidence/parts.hpp"

namespace gpulab::evidence {

struct Launch {
  Frames frames;
  Sides grid = {}, block = {};
  std::size_t dynamic_shared_bytes = 0;
  int device = 0;
  // Only the emulator knows these.
  bool device_by_default = false;  // its host thread never called cudaSetDevice
  bool lacks_block_index = false;  // no GPU code in the file names blockIdx
  GPULAB_FIELDS(frames, grid, block, dynamic_shared_bytes, device, device_by_default,
                lacks_block_index)
};

struct Copy {
  enum class Direction : std::uint8_t { to_gpu, from_gpu, within };

  Frames frames;
  Direction direction = Direction::to_gpu;
  std::size_t bytes = 0;
  GPULAB_FIELDS(frames, direction, bytes)

  static Direction direction_of(bool ends_on_gpu, bool starts_on_gpu) {
    if (ends_on_gpu == starts_on_gpu) return Direction::within;
    return ends_on_gpu ? Direction::to_gpu : Direction::from_gpu;
  }
};

// cudaMemset
struct Fill {
  Frames frames;
  int value = 0;
  GPULAB_FIELDS(frames, value)
};

// cudaMemcpyToSymbol
struct VariableSet {
  Frames frames;
  std::string name;
  int device = 0;
  GPULAB_FIELDS(frames, name, device)
};

struct LibraryCall {
  Frames frames;
  std::string library;
  int device = 0;
  GPULAB_FIELDS(frames, library, device)
};

// cudaGetLastError or cudaPeekAtLastError
struct ErrorQuery {
  GPULAB_FIELDS()
};

// Only some blocks of a launch were checked. It is sent before the others run. With no blocks, it
// is only some of the accesses of threads and directives.
struct Sampling {
  Frames frames;
  std::uint64_t checked_blocks = 0, blocks = 0;
  GPULAB_FIELDS(frames, checked_blocks, blocks)
};

// A kernel converts a float that the integer's type cannot hold. A GPU stops at the end of the
// range, and the CPU does not.
struct CastOutOfRange {
  Frames frames;
  GPULAB_FIELDS(frames)
};

// The last event of an emulated call.
struct Totals {
  // In a dry call, about how much its launches would store. None if they could not tell.
  std::optional<double> stored_bytes = {};
  // And how far into a buffer any launch's last block stored, from 0 to 1.
  std::optional<double> reach = {};
  bool may_depend_on_order = false;  // several blocks of a launch have used atomics
  GPULAB_FIELDS(stored_bytes, reach, may_depend_on_order)
};

// Who wrote an output last, at evenly spaced elements.
struct Authorship {
  std::string buffer;
  std::size_t probes = 0, by_host = 0;
  std::size_t bytes = 0;                // of the output
  std::size_t bytes_from_gpu = 0;       // that the host had, and may have made the output from
  std::optional<Frames> uploaded = {};  // a copy that took the finished result to the GPU
  GPULAB_FIELDS(buffer, probes, by_host, bytes, bytes_from_gpu, uploaded)
};

}  // namespace gpulab::evidence
