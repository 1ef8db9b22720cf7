// Whether a workspace's code is still what was checked or timed.
#pragma once

#include "results/results.hpp"

namespace gpulab {

struct Profile;

// Their paths are from `folder`. Those outside the workspace are not looked at.
Strings changed_files(const FileHashes& files, const fs::path& folder, const fs::path& workspace);

// That of its run.yaml, or "" if that cannot be read.
std::string lab_in(const fs::path& workspace);
// False for a run of another lab that lies in the workspace.
bool is_of_lab_in(const fs::path& workspace, const Results& results);

// Where a student's variant came from, by the config of its run.
fs::path source_in(const fs::path& workspace, const Results& results, const VariantRecord& variant);
Strings changed_since_timed(const fs::path& workspace, const Results& results,
                            const VariantRecord& variant);

// A sentence for each reason why a run's or a profile's figures are not those of the workspace's
// code.
Strings doubts_about(const Results& results, const fs::path& workspace);
Strings doubts_about(const Profile& profile, const fs::path& workspace);
Strings doubts_about_saved_profiles(const fs::path& workspace);

}  // namespace gpulab
