// Each toolchain has a file of its own, and adds its commands to steps that hold the prelude.
#pragma once

#include "toolchain/units.hpp"

namespace gpulab {

void add_gcc_steps(const Recipe& recipe, Steps& steps);
void add_nvcc_steps(const Recipe& recipe, Steps& steps);
void add_nvhpc_steps(const Recipe& recipe, Steps& steps);
void add_emulator_steps(const Recipe& recipe, Steps& steps);
void add_emulated_directives_steps(const Recipe& recipe, Steps& steps);

// From standard.h in the current folder, they make what Recipe::precompiled must hold.
std::vector<BuildCommand> precompiling_commands(const Recipe& recipe);

// With no GPU, an OpenACC task is built only for GCC's messages, which needs no offload compiler.
inline bool offloads_openacc(const Recipe& recipe) {
  if (recipe.spec.backend != Backend::openacc || recipe.purpose == Purpose::emulating) return false;
  return recipe.purpose != Purpose::checking || !recipe.machine.gpus.empty();
}

}  // namespace gpulab
