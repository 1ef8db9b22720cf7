// A profile as part of a report.
#pragma once

#include "base/words.hpp"
#include "profile/profile.hpp"
#include "report/document.hpp"

namespace gpulab {

std::vector<Block> blocks_of(const Profile& profile, const Words& words);

}  // namespace gpulab
