// Whether two machines have the same lab.
#pragma once

#include "course/archive.hpp"
#include "plugin/lab.hpp"

namespace gpulab::remote {

// The plugin and what a job needs of its folder, by their paths from the plugin's.
Contents files_of(const Lab& lab);
std::string whole_hash_of(const Contents& files);
// Of those that no compiler made, so that two builds of the same sources agree.
std::string declared_hash_of(const Contents& files);

}  // namespace gpulab::remote
