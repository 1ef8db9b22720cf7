// OpenACC's compute regions and their loops.
//
// Two gangs run a parallel region, one after the other, and take a shared loop's iterations in
// turn. Two are enough to show whatever gangs must not do. Workers and vector lanes are not run at
// all: a loop's iterations go in order, and any two of them count as running at the same time.
#pragma once

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

void start_compute_region(CpuThread& thread, Scope& scope);
bool begin_next_gang(CpuThread& thread, Scope& scope);
void start_acc_loop(CpuThread& thread, Scope& scope);
// At each iteration that the gang takes.
void unset_private_copies(const Scope& loop);

}  // namespace gpulab::emulator
