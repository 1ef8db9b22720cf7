#pragma once

#include "base/text.hpp"

namespace gpulab {

// The prerequisites in the rule for make that a compiler writes under -MD.
Strings parse_dependency_file(std::string_view rule);

}  // namespace gpulab
