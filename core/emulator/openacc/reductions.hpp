// In a parallel loop each iteration has a copy of a reduction's variable, which starts as the
// operator's identity. So code that reads the running total, or that does not use the clause's
// operator, goes wrong here as it does on a GPU.
//
// What has no such copy simply gathers in the variable itself: an array, a complex number, and an
// integer's minimum or maximum, whose sign the emulator is not told.
#pragma once

#include "emulator/host/scope.hpp"

namespace gpulab::emulator {

bool can_be_folded(const Item& reduction);
// The scope holds the total so far, where a private variable's own value would be set aside.
void begin_reduction(Scope& loop, Item& reduction);
// Between iterations.
void fold_reductions(Scope& loop);
void end_reductions(Scope& loop);

}  // namespace gpulab::emulator
