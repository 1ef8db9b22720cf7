// From what a user names on the command line to a plan.
#pragma once

#include "config/plan.hpp"

namespace gpulab {

// `name` is a file, or - for standard input; a workspace or a lab's folder; or the name of a
// shipped config or of a lab. `settings` are the KEY=VALUE of --set.
Plan plan_named(const std::string& name, const Strings& settings, const Warn& warn);

}  // namespace gpulab
