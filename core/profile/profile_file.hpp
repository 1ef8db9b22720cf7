// A profile as JSON. docs/profile.md has the fields.
#pragma once

#include "profile/profile.hpp"

namespace gpulab {

// A workspace has one for each task.
Json profiles_json(const Profiles& profiles);
// Throws, with the file's name and the cause.
Profiles read_profiles(const fs::path& file);
Profiles parse_profiles(const std::string& text, const std::string& name);
inline fs::path saved_profiles_folder(const fs::path& workspace) { return workspace / "profiles"; }
// One whose source has changed since has a note that says so.
Profiles read_saved_profiles(const fs::path& workspace);
// From its first bytes. False for any other file, and for none.
bool is_profile_file(const fs::path& file);

}  // namespace gpulab
