// What every module for the emulator has in common: hooks in its code, and the library that answers
// them.
#pragma once

#include "toolchain/recipe.hpp"

namespace gpulab {

// Thread sanitizing sends every load and store to the emulator, and coverage every branch.
// Neither's own library is linked.
Strings hook_flags();
// A variable that has no value gets a loud one, and the same on every run.
Strings unset_variable_flags();

// It makes module.so. GCC's OpenMP library is left out, since the emulator takes its place.
BuildCommand link_to_emulator(const Strings& objects, const Strings& linker,
                              const Strings& libraries);

}  // namespace gpulab
