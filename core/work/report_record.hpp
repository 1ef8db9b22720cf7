// What a workspace held when each of its reports was written. The times of files would not tell,
// since copying changes them and moving does not.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// `also_read` are the notes and their pictures.
void record_report(const fs::path& workspace, const fs::path& report,
                   const std::vector<fs::path>& also_read);

// None if gpulab did not write that file as it is. It is known by its bytes, so it may be renamed.
std::optional<Strings> changed_since_report(const fs::path& workspace, const fs::path& report);

}  // namespace gpulab
