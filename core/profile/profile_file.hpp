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
// Where the window and the report find it. GPU time is scarce, so a profile from a GPU is moved
// aside and not lost when one from the emulator takes its place. Returns where it went.
std::optional<fs::path> save_profile(const Profile& profile, const fs::path& workspace,
                                     const std::string& name);
// Whether a file is still a source as a profile keeps it.
bool holds_text(const fs::path& file, const std::string& source);
// One whose source has changed since has a note that says so.
Profiles read_saved_profiles(const fs::path& workspace);
// From its first bytes. False for any other file, and for none.
bool is_profile_file(const fs::path& file);

}  // namespace gpulab
