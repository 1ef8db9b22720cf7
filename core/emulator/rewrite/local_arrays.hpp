// Gives each array that GPU code declares for itself a place that the emulator can watch:
//
//   float sums[4];
//   float gpulab_declared_sums[4]; LocalArray gpulab_array_sums(...); auto& sums = ...get();
#pragma once

#include "emulator/rewrite/edits.hpp"
#include "emulator/rewrite/outline.hpp"

namespace gpulab {

// A declaration that is not of the plain form is left alone, and goes unwatched.
void watch_local_arrays(const Tokens& tokens, const Declaration& function, Edits& edits);

}  // namespace gpulab
