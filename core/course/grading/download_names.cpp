#include "course/grading/download_names.hpp"

#include <regex>

namespace gpulab {

std::optional<DownloadName> read_download_name(const std::string& name) {
  if (name.size() > 255) return std::nullopt;
  static const std::regex moodle(R"((.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*))");
  static const std::regex canvas(R"((.+?)_(LATE_|late_)?(\d{1,20})_(\d{1,20})_(.+))");
  static const std::regex uploaded_again(R"(-\d{1,2}(\.[A-Za-z0-9]+)$)");
  std::smatch match;
  if (std::regex_match(name, match, moodle))
    return DownloadName{match[1], match[2], false, match[3]};
  if (!std::regex_match(name, match, canvas)) return std::nullopt;
  return DownloadName{match[1], match[3], match[2].matched,
                      std::regex_replace(match.str(5), uploaded_again, "$1"),
                      1 + std::stod(match[4])};
}

}  // namespace gpulab
