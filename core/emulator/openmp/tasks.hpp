// A task runs as soon as it is made, on the thread that makes it, but on a strand of its own. Only
// a taskwait, a taskgroup, a barrier or a dependence puts other code after it.
#pragma once

#include "emulator/openmp/team.hpp"

namespace gpulab::emulator {

struct TaskSetup {
  Site site = 0;
  void** depend = nullptr;  // as GCC lays the clauses out
  bool is_deferred = true, is_final = false;
};

void run_task(const TaskSetup& setup, const std::function<void()>& body);

}  // namespace gpulab::emulator
