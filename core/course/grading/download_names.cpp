#include "course/grading/download_names.hpp"

#include <climits>
#include <regex>

namespace gpulab {

std::optional<DownloadName> read_download_name(const std::string& name) {
  if (name.size() > NAME_MAX) return std::nullopt;
  // STUDENT_ID_assignsubmission_file_FILE, and STUDENT_[LATE_]ID_UPLOAD_FILE.
  static const std::regex moodle(R"((.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*))");
  static const std::regex canvas(R"((.+?)_(LATE_|late_)?(\d{1,20})_(\d{1,20})_(.+))");
  static const std::regex uploaded_again(R"(-\d{1,2}(\.[A-Za-z0-9]+)$)");
  std::smatch match;
  if (std::regex_match(name, match, moodle))
    return DownloadName{.student = match[1], .id = match[2], .file = match[3]};
  if (!std::regex_match(name, match, canvas)) return std::nullopt;
  return DownloadName{.student = match[1],
                      .id = match[3],
                      .late = match[2].matched,
                      .file = std::regex_replace(match.str(5), uploaded_again, "$1"),
                      .version = 1 + std::stod(match[4])};
}

}  // namespace gpulab
