// What every module for the emulator has in common: hooks in its code, and the library that answers
// them.
#pragma once

#include "toolchain/recipe.hpp"

namespace gpulab {

// Thread sanitizing sends every load and store to the emulator, and coverage every branch.
// Neither's own library is linked.
Strings hook_flags();
// They send the calls that the emulator must see, to the C and C++ libraries, through it.
Strings wrapping_flags();
// A variable that has no value gets a loud one, and the same on every run.
Strings unset_variable_flags();

// For the two copies of a CUDA file, and for a file that is not CUDA.
Strings checked_flags();
Strings unchecked_flags();
Strings counted_flags();
Strings host_code_flags();
// The host's global objects are the checked copy's to construct.
Strings dropping_constructors_of(const std::string& object);

// It makes module.so. GCC's OpenMP library is left out, since the emulator takes its place.
BuildCommand link_to_emulator(const Strings& objects, const Strings& linker,
                              const Strings& libraries);

}  // namespace gpulab
