// Finds a copy back whose size counts elements. A program has no reference that would show it, and
// right code fetches parts of a buffer too. So the sign is that the host then reads on past the
// part, where the GPU has another value.
#pragma once

#include "emulator/host/data_races.hpp"
#include "emulator/observers/transfers.hpp"

namespace gpulab::emulator {

struct ShortCopy {
  Span left_out = {};  // the first word of the host's that it did not reach
  std::uint64_t old_value = 0, block_number = 0;
  evidence::ReadPastCopy event = {};
};

// After a copy from the GPU to the host.
void note_if_short(const Extent& to, const Extent& from, const Region& source, const Frames& place);
// `around` is narrowed so that the word is not passed unseen.
void watch_short_copy(const Use& use, Span& around);

}  // namespace gpulab::emulator
