// Which GPUs code is built for. A compute capability of 7.5 is written 75.
#pragma once

#include "toolchain/recipe.hpp"

namespace gpulab {

// From here on, every toolchain's defaults have code for a GPU.
inline constexpr int usual_capability = 75;

// The least among the machine's GPUs, and the usual one if it has none.
int oldest_capability(const Machine& machine);

// nvcc's -gencode flags. Code that is shipped is built for the common GPUs, for those of the
// recipe's machine, and for those that CUDAARCHS lists.
Strings nvcc_architecture_flags(const Recipe& recipe);
// GCC's -misa, the newest that all of the machine's GPUs run.
std::string gcc_architecture(const Machine& machine);

// Why a module that was built with these flags cannot run on the machine's GPUs, if it cannot.
// `cuda_version` is its toolkit's, as in 12080.
Obstacle missing_architecture(const std::string& flags, int cuda_version, const Machine& machine);

}  // namespace gpulab
