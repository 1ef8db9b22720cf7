#pragma once

#include <map>
#include <set>

#include "machine/machine.hpp"
#include "plugin/lab.hpp"

namespace gpulab {

// Whether one of a lab's own variants compiles.
struct VariantBuild {
  std::string errors = {};  // the compiler's, if it does not
  Obstacle obstacle = {};   // if this machine cannot tell
};

// The variant's sources and what they include, as far as they lie in `folder`, relative to that.
std::set<fs::path> sources_in(const fs::path& folder, const Lab& lab, const VariantSpec& variant);

// The compiler's messages, and which of the lab's functions the variant lacks.
std::string errors_of_variant(const Lab& lab, const VariantSpec& variant, std::string messages);

// Without a GPU's compiler, the emulator's stands in.
VariantBuild try_to_build(const Lab& lab, const VariantSpec& variant, const Machine& machine);

// Its module and that one's record, by their places in the lab. They are built if the lab's build
// left them to their first use. None if they cannot be.
std::map<fs::path, std::string> binary_files(const Lab& lab, const VariantSpec& variant);

// The lab's first variant, and the one that its config names.
Strings baselines_of(const Lab& lab);

}  // namespace gpulab
