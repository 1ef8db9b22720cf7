// Shuffles, votes and __syncwarp: which lanes of a warp take part in one, and what each gets.
#pragma once

#include <span>

#include "emulator/machine/thread.hpp"

namespace gpulab::emulator {

// The lanes that join this one's collective, or 0 if some are still to come. Those that have ended
// are excused.
unsigned partners_of(const Thread& lane, std::span<const Thread> warp);

// Gives each of the lanes its result, and lets it run. Returns those that shuffled from a lane
// which takes no part.
unsigned complete_collective(std::span<Thread> warp, unsigned lanes);

}  // namespace gpulab::emulator
