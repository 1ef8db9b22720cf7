// The flags that the toolchains share.
#pragma once

#include "toolchain/recipe.hpp"

namespace gpulab {

Strings joined(std::initializer_list<Strings> parts);
Strings prefixed(const std::string& prefix, Strings items);

// Puts the prelude first, and lists the headers read. Each command of a build needs a dependency
// file of its own, named *.d.
Strings include_flags(const std::string& dependency_file = "deps.d",
                      const std::string& prelude = "prelude.hpp");
// For g++, whether it is called directly or by nvcc.
Strings host_flags(const Recipe& recipe);
inline Strings host_openmp_flags() { return {"-fopenmp", "-foffload=disable"}; }
// As the linker takes them, without -Wl.
Strings linker_flags();

struct LibraryFlags {
  Strings compile, link, folders;
};

LibraryFlags find_libraries(const Strings& names);

// Puts a header of wrappers in the prelude, and has the linker send to it the calls that it names
// in GPULAB_WRAP(name, ...).
void watch_calls(const std::string& header, Steps& steps, Strings& linker);

}  // namespace gpulab
