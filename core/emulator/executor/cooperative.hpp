// A launch whose blocks may wait for each other, at a barrier of the whole grid.
//
// Each block runs until all its threads are at that barrier, and is then set aside with its stacks
// and a copy of its shared memory. When all have got there, each goes on in turn.
#pragma once

#include "emulator/executor/launch.hpp"

namespace gpulab::emulator {

// `counter`, if there is one, gets the first block.
LaunchResult run_cooperative_launch(VirtualMachine& machine, const Stream& stream,
                                    const Kernel& kernel, Budget& budget, BlockCounter* counter);

}  // namespace gpulab::emulator
