// `task_reduction`, `in_reduction`, and a taskloop's `reduction`. GCC does the arithmetic, and asks
// only for a block of copies for each thread.
#pragma once

#include "emulator/openmp/team.hpp"

namespace gpulab::emulator {

// For the running task and those that it makes, until its taskgroup ends.
void register_task_reductions(std::uintptr_t* list);
// GCC is told that there is nothing to add up.
void skip_task_reductions(std::uintptr_t* list);

}  // namespace gpulab::emulator
