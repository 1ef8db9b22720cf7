// The names that Canvas and Moodle give to what students hand in.
#pragma once

#include <optional>

#include "base/text.hpp"

namespace gpulab {

// With `plain`, a folder or a file is named after its student.
enum class Naming : std::uint8_t { plain, canvas, canvas_anonymous, moodle };
// "canvas-anonymous", as --naming and a folder's roster have it.
std::string name_of(Naming naming);
std::optional<Naming> naming_called(const std::string& word);

struct DownloadName {
  std::string student, id = {};  // a team's, where teams hand in
  bool late = false;
  std::string file = {};  // empty for Moodle's folders
  double upload = 0;      // Canvas's number for the file, which grows with each upload
};

// For each of a download's names, what it says, or none if it is not of this scheme. They are read
// together, since the number in team_1_2_3_a.cu could be the team's or an id.
std::vector<std::optional<DownloadName>> read_download_names(const Strings& names, Naming naming);

// Canvas adds -1, or later a UUID, to the name of a file that is uploaded again. A name may also
// just end so.
std::string without_upload_suffix(const std::string& file);

}  // namespace gpulab
