// GCC compiles OpenMP's directives into calls that the emulator answers. Those calls carry no
// names, and show neither where an iteration begins nor which copies are private, so that is added.
#pragma once

#include "emulator/rewrite/directives/source.hpp"

namespace gpulab {

void annotate_openmp(DirectiveSource& source, std::size_t at, const Directive& directive);

}  // namespace gpulab
