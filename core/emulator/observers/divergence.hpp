// Judges a block in which no thread can run on: do they all wait at the same barrier?
#pragma once

#include <span>

#include "emulator/machine/thread.hpp"
#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

struct Divergence {
  evidence::Event event;
  // GPUs go on if the absent threads have returned, or whole warps wait at different barriers.
  bool can_go_on = false;
};

// Some of the threads have not ended.
std::optional<Divergence> find_divergence(std::span<const Thread> threads,
                                          const Position& position);

}  // namespace gpulab::emulator
