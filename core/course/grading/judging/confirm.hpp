// A time limit, a kill or a worker that does not start may be the machine's doing. Such a failure
// counts only when it comes again, with no other submission running and the machine in order.
#pragma once

#include "check/check.hpp"

namespace gpulab {

struct Confirmation {
  TaskReport report;
  std::string doubt = {};  // why a failure still cannot count, or ""
};

// Checks the subject once more. `memory_bytes` is what a submission may take.
Confirmation confirm(const Subject& subject, double memory_bytes);

}  // namespace gpulab
