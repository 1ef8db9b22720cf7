// One launch of a kernel, for a profile.
//
// Its first and last blocks are counted, and then others from all over the grid, until the effort
// is spent. The rest run as optimized code, or where that would take too long, not at all.
#pragma once

#include "emulator/counters/ledger.hpp"
#include "emulator/executor/launch.hpp"

namespace gpulab::emulator {

// The launch has been queued on the stream.
LaunchResult run_counted_launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                                Budget& budget, Ledger& ledger);

}  // namespace gpulab::emulator
