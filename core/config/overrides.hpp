#pragma once

#include "config/yaml.hpp"

namespace gpulab {

// Applies one KEY=VALUE of --set. The key is one of `top_keys`, a dotted path below one, or a
// parameter's name.
void apply_override(Yaml& config, const std::string& setting, const Strings& top_keys);

}  // namespace gpulab
