// gpulab in the place of a compiler.
#pragma once

#include <array>

#include "program/compiler_call.hpp"

namespace gpulab {

struct StandIn {
  const char* name;
  Dialect dialect;
  bool c_is_cpp = false;
};

// GCC's pass on whatever has no CUDA, OpenACC or OpenMP in it.
inline constexpr std::array<StandIn, 9> stand_ins{{{"nvcc", Dialect::nvcc},
                                                   {"nvc", Dialect::nvc},
                                                   {"nvc++", Dialect::nvc, true},
                                                   {"pgcc", Dialect::nvc},
                                                   {"pgc++", Dialect::nvc, true},
                                                   {"gcc", Dialect::gcc},
                                                   {"cc", Dialect::gcc},
                                                   {"g++", Dialect::gcc, true},
                                                   {"c++", Dialect::gcc, true}}};

// Returns the compiler's exit status.
int run_stand_in(const StandIn& stand_in, const Strings& arguments);

}  // namespace gpulab
