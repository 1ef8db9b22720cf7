// The names that Canvas and Moodle give to what students hand in.
#pragma once

#include <optional>
#include <string>

namespace gpulab {

struct DownloadName {
  std::string student, id = {};
  bool late = false;
  std::string file = {};  // as the student named it; empty for Moodle's folders
  double version = 0;     // Canvas's, which grows with each upload
};

// None if it is of neither system.
std::optional<DownloadName> read_download_name(const std::string& name);

}  // namespace gpulab
