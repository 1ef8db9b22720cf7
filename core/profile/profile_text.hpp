#pragma once

#include "profile/profile.hpp"

namespace gpulab {

// As a student reads it in a terminal.
std::string profile_text(const Profile& profile);

}  // namespace gpulab
