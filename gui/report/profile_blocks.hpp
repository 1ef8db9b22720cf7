// A profile as part of a report.
#pragma once

#include "base/words.hpp"
#include "document/document.hpp"
#include "profile/profile.hpp"

namespace gpulab {

std::vector<Block> blocks_of(const Profile& profile, const Words& words);

}  // namespace gpulab
