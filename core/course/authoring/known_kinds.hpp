#pragma once

#include "plugin/lab.hpp"

namespace gpulab {

// Throws if lab.yaml names a kind of finding that there is not. Only its author can mend that, so
// the commands of students let it pass.
void require_known_kinds(const Lab& lab);

}  // namespace gpulab
