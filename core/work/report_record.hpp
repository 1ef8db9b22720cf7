// What a workspace held when each of its reports was written. The times of files would not tell,
// since copying changes them and moving does not.
#pragma once

#include <optional>

#include "toolchain/included_files.hpp"

namespace gpulab {

// All that a report is made from. `also_read` are the notes and their pictures.
FileHashes state_of_work(const fs::path& workspace, const std::vector<fs::path>& also_read);
// New files too.
Strings changed_since(FileHashes state, const fs::path& workspace);

void record_report(const fs::path& workspace, const fs::path& report,
                   const std::vector<fs::path>& also_read);

// None if gpulab did not write that file as it is. It is known by its bytes, so it may be renamed.
std::optional<Strings> changed_since_report(const fs::path& workspace, const fs::path& report);

}  // namespace gpulab
