// What a request costs in shared, constant and global memory.
#pragma once

#include <unordered_set>

#include "emulator/counters/footprint.hpp"
#include "emulator/counters/scoreboard.hpp"

namespace gpulab::emulator {

// The turns that atomics take at one sector. One on floats takes longer than one on integers.
struct Contention {
  double turns = 0;
  bool is_real = false;
};

inline constexpr double integer_atomic_share = 0.41;  // of a float's time

// As one block finds it.
struct MemorySystem {
  // Adds it to `counts`.
  AccessTime serve(const WarpRequest& request, Counts& counts);

  BlockFootprint footprint = {};
  std::unordered_map<Address, Contention> contention = {};       // by sector
  std::unordered_map<InstructionIndex, Address> constants = {};  // the first that each has read
  std::unordered_set<Address> constant_lines = {};
};

}  // namespace gpulab::emulator
