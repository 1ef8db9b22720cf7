// What a Makefile asks of nvcc, nvc or gcc, as far as it matters to the emulator. Flags that only
// choose a GPU or tune its code are dropped.
#pragma once

#include "program/sources.hpp"

namespace gpulab {

enum class Dialect : std::uint8_t { nvcc, nvc, gcc };

struct CompilerCall {
  enum class Goal : std::uint8_t {
    program,
    objects,
    archive,
    device_link,
    preprocessed,
    dependencies,
    version
  };

  Goal goal = Goal::program;
  std::vector<ProgramSource> sources = {};
  // Objects, archives and flags, in order. A source stands there for its object.
  Strings for_linker = {};
  CompileOptions options = {};
  Strings dependency_flags = {};  // -MMD and its kin
  std::string output = {};
  bool links_cuda = false, is_shared = false, runs = false;
};

CompilerCall parse_compiler_call(Dialect dialect, bool c_is_cpp, const Strings& arguments);
// Whether it is one that holds the toolkit's own headers.
bool is_toolkit_folder(const fs::path& folder);

}  // namespace gpulab
