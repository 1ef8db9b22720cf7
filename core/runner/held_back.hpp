// Settings of the environment that slow a variant down, and so flatter what is compared with it.
#pragma once

#include "plugin/lab.hpp"

namespace gpulab {

// The setting and what it does, or "".
std::string what_holds_back(const VariantSpec& variant, int threads);

}  // namespace gpulab
