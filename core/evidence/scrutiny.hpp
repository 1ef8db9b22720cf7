// How closely the emulator is to look at a call.
#pragma once

#include <cstdint>

#include "base/fields.hpp"

namespace gpulab {

struct Scrutiny {
  enum class Depth : std::uint8_t {
    thorough,    // every block of a small launch, and a sample of a large one
    until_race,  // the same, but a race ends the call: all that is asked is whether it fails
    brief,       // a sample of all but the smallest
    whole,       // as many blocks as can be borne, and the rest one after another
    dry,         // no data moves, and only the first and last blocks run
    program,     // each kernel as a thorough call would, and then now and again; no limit on steps
  };

  // A counted copy is not checked, and then the depth gives only the limits.
  enum class Counting : std::uint8_t {
    none,
    requirement,  // a small sample is counted, and all blocks run
    profile,      // a larger one, and the other blocks run only if that is quick
  };

  Depth depth = Depth::thorough;
  Counting counting = Counting::none;
  double work = 0;      // the case's elements and operations, from which the limits on steps follow
  double seconds = 10;  // the task's limit on a call
  std::uint64_t seed = 1;
  bool reverses_blocks = false;  // of the kernels that have used atomics
  GPULAB_FIELDS(depth, counting, work, seconds, seed, reverses_blocks)
};

}  // namespace gpulab
