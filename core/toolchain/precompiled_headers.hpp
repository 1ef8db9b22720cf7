// Half the time of a build for the emulator goes to the standard library's headers. Whoever has
// many files to build compiles those once.
#pragma once

#include <mutex>

#include "toolchain/recipe.hpp"

namespace gpulab {

class PrecompiledHeaders {
 public:
  // Makes them on first use. Empty if that failed, and builds must then do without.
  fs::path folder_for(const Recipe& recipe);

 private:
  std::once_flag once_;
  std::optional<TempFolder> folder_;
};

}  // namespace gpulab
