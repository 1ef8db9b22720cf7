// What a kernel or a line does, in Nsight Compute's terms. A request is one warp's load or store, a
// sector is 32 bytes of global memory, and a wavefront is one pass through shared memory's banks.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/fields.hpp"

// These names stand in JSON and in lab.yaml.
// clang-format off
#define GPULAB_PUBLIC_COUNTERS(X)                                                                  \
  X(load_requests) X(load_sectors) X(load_sectors_ideal) X(load_bytes)                             \
  X(store_requests) X(store_sectors) X(store_sectors_ideal)                                        \
  X(shared_requests) X(shared_wavefronts) X(shared_wavefronts_ideal)                               \
  X(constant_requests) X(texture_requests) X(atomics) X(barriers) X(instructions)                  \
  X(flops) X(double_flops) X(tensor_flops)
// clang-format on

namespace gpulab {

inline constexpr std::size_t sector_bytes = 32;

#define GPULAB_COUNTER_ENUMERATOR(name) name,
#define GPULAB_COUNTER_VALUE(name) Counter::name,

enum class Counter : std::uint8_t {
  GPULAB_PUBLIC_COUNTERS(GPULAB_COUNTER_ENUMERATOR)
  // The rest serve the estimate. First the active lanes of instructions and of requests, added up.
  lane_instructions,
  lane_shared_requests,
  // Instructions, by the unit that runs them
  float_instructions,
  double_instructions,
  special_instructions,
  // Cycles for which a multiprocessor's L1 cache and shared memory are busy
  l1_cycles,
  shared_cycles,
  shared_atomic_cycles,
  constant_cycles,
  // Requests to a thread's own arrays, which nvcc may yet keep in registers
  local_loads,
  local_stores,
  managed_requests,
  // What goes on to the L2 cache
  missed_requests,
  l2_load_sectors,
  l2_store_sectors,
  l2_atomic_passes,
  l2_store_lines,
  l2_load_lines,
};
inline constexpr std::array public_counters{GPULAB_PUBLIC_COUNTERS(GPULAB_COUNTER_VALUE)};

// Of a public one.
std::string name_of(Counter counter);

// They are reals, since a sample is scaled.
struct Counts {
  double& operator[](Counter counter) { return values[static_cast<std::size_t>(counter)]; }
  double operator[](Counter counter) const { return values[static_cast<std::size_t>(counter)]; }
  void add(const Counts& more, double times = 1) {
    for (std::size_t c = 0; c < values.size(); ++c) values[c] += times * more.values[c];
  }

  // The mean for an instruction. 0 with none.
  double active_lanes() const;
  // The same for a request to shared memory.
  double active_shared_lanes() const;
  // For each warp.
  double shuffles() const;
  // The wavefronts that a better layout would save.
  double bank_conflicts() const;
  // Of the sectors that loads and stores ask for, whether a cache has them or not.
  double requested_bytes() const;

  std::array<double, static_cast<std::size_t>(Counter::l2_load_lines) + 1> values = {};
  GPULAB_FIELDS(values)
};

}  // namespace gpulab
