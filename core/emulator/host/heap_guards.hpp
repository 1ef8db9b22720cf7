// Finds accesses just outside a block of the host's heap. The block gets a few spare bytes at its
// end, its guard, which no other data can be in.
//
// Blocks from a plain `new` get none. The C++ library frees many of those unseen, such as a
// string's, and the guard's place may then be handed out again.
#pragma once

#include "emulator/host/data_races.hpp"

namespace gpulab::emulator {

// How much to allocate for a block of this size.
std::size_t with_guard(std::size_t bytes);
void fill_guard_of(Span block);

// Ends the process if the access strays from a block. `around` is narrowed to where none would.
void check_heap_bounds(const CpuThread& thread, const Use& use, Span& around);

}  // namespace gpulab::emulator
