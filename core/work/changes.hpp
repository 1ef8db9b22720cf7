// Whether a workspace's code is still what was checked or timed.
#pragma once

#include "results/results.hpp"

namespace gpulab {

// JSON keeps a text only as far as it is UTF-8. Line endings do not count.
std::string as_kept_in_json(const std::string& text);
bool holds_text(const fs::path& file, const std::string& kept);

// Their paths are from `folder`. Those outside the workspace are not looked at.
Strings changed_files(const FileHashes& files, const fs::path& folder, const fs::path& workspace);

// Where a student's variant came from, by the config of its run.
fs::path source_in(const fs::path& workspace, const Results& results, const VariantRecord& variant);
Strings changed_since_timed(const fs::path& workspace, const Results& results,
                            const VariantRecord& variant);

}  // namespace gpulab
