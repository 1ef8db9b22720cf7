// Inline PTX. The few instructions that textbooks use become C++. Any other ends the run unjudged,
// but only if a thread gets there.
#pragma once

#include "emulator/rewrite/edits.hpp"

namespace gpulab {

// `keyword` is an `asm` in GPU code.
void rewrite_assembly(const Tokens& tokens, std::size_t keyword, Edits& edits);

}  // namespace gpulab
