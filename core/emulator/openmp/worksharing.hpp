#pragma once

#include "emulator/openmp/team.hpp"

namespace gpulab::emulator {

// For gpulab_omp_iteration. True if it is the thread's first of that loop.
bool begin_omp_iteration(CpuThread& thread, int loop, Site site);
// Once that loop's scope has been described.
void start_shared_loop(CpuThread& thread, Scope& scope);

}  // namespace gpulab::emulator
