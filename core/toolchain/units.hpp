// The files of a module, each of which is compiled by itself.
#pragma once

#include "toolchain/recipe.hpp"

namespace gpulab {

inline constexpr const char* c_standard = "-std=gnu17";

struct Unit {
  enum class Job : std::uint8_t {
    authors,
    threads,  // the second file of a variant, with its OpenMP
    entry,    // the way in for a file in C, since the usual prelude is C++
  };

  std::string language() const { return is_c ? "c" : "c++"; }
  // For gpulab's headers and the prelude of its language.
  Strings include_flags() const;

  Job job = Job::authors;
  std::string file, stem;
  bool is_c = false;
};

inline bool is_c(const fs::path& source) { return source.extension() == ".c"; }
std::vector<Unit> units_of(const Recipe& recipe);

}  // namespace gpulab
