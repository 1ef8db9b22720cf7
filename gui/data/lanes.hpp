// A trace as rows of bars, one for each stream.
#pragma once

#include "base/words.hpp"
#include "data/chart.hpp"
#include "profile/profile.hpp"

namespace gpulab {

inline constexpr std::size_t max_lanes = 36;

// Of copies in, kernels, copies out and the rest.
std::vector<Key> phase_keys(const Words& words);
std::vector<Row> lanes_of(const std::string& name, const Timeline& timeline, const Words& words);
// It has only a notice if the profile was not made on a GPU.
Chart timeline_of(const Profile& profile, const Words& words = {});

}  // namespace gpulab
