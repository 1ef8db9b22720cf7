// A task or a target region gets its own copy of a scalar that no clause names. What it stores
// there is lost when it ends.
#pragma once

#include "emulator/host/scope.hpp"

namespace gpulab::emulator {

// As the scope around the construct starts.
void watch_own_copies(Scope& scope);
// The construct that is starting works on this memory itself, and not on a copy.
void note_is_shared(Span memory);

}  // namespace gpulab::emulator
