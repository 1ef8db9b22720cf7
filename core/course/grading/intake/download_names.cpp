#include "course/grading/intake/download_names.hpp"
#include "base/regex.hpp"

#include <array>
#include <climits>
#include <map>
#include <set>

namespace gpulab {
namespace {

using MaybeName = std::optional<DownloadName>;

// std::regex recurses once for each character. A name grows as it is recoded.
bool matches(const std::string& name, std::smatch& match, const std::regex& pattern) {
  return name.size() <= std::size_t{2} * NAME_MAX && std::regex_match(name, match, pattern);
}

// NAME_ID_assignsubmission_PLUGIN[_FILE]. Students who are in no team hand in under no id.
MaybeName read_moodle_name(const std::string& name) {
  static const std::regex pattern(R"((.+?)(?:_(\d{1,20}))?_assignsubmission_[a-z0-9]+(?:_(.*))?)");
  std::smatch match;
  if (!matches(name, match, pattern)) return std::nullopt;
  return DownloadName{.student = match[1], .id = match[2], .file = match[3]};
}

// After the student come UPLOAD_FILE, or text.html or link.html for what was typed in.
constexpr std::string_view canvas_tail = R"(_(?:(\d{1,20})_(.+)|((?:text|link)\.html)))";

DownloadName with_canvas_tail(DownloadName name, const std::smatch& match) {
  const std::size_t upload = match.size() - 3;
  name.upload = match[upload].matched ? 1 + std::stod(match[upload]) : 0;
  name.file = match[upload].matched ? match[upload + 1] : match[upload + 2];
  return name;
}

// NAME_[LATE_]ID_..., where a group has its own name and the id of one member.
MaybeName read_canvas_name(const std::string& name, bool name_ends_in_number) {
  static const std::string rest = R"(_(LATE_|late_)?(\d{1,20}))" + std::string(canvas_tail);
  static const std::regex usual("(.+?)" + rest), numbered(R"((.+?_\d{1,3}))" + rest);
  std::smatch match;
  if (!matches(name, match, name_ends_in_number ? numbered : usual)) return std::nullopt;
  return with_canvas_tail({.student = match[1], .id = match[3], .late = match[2].matched}, match);
}

MaybeName read_anonymous_name(const std::string& name) {
  static const std::regex pattern("(LATE_|late_)?anon_([A-Za-z0-9]{1,20})" +
                                  std::string(canvas_tail));
  std::smatch match;
  if (!matches(name, match, pattern)) return std::nullopt;
  return with_canvas_tail(
      {.student = "anon_" + match.str(2), .id = match[2], .late = match[1].matched}, match);
}

// Groups called team_1 and team_2 read at first as namesakes with tiny ids, or as files that share
// an upload. Where every such name can be read the other way, it is.
void reread_numbered_groups(const Strings& names, std::vector<MaybeName>& read) {
  std::map<std::string, std::vector<std::size_t>> by_student;
  std::set<std::string> numbered_stems;  // which a LATE_ has shown to end in a number
  for (std::size_t n = 0; n < names.size(); ++n) {
    if (!read[n]) continue;
    const std::string& student = read[n]->student;
    by_student[student].push_back(n);
    const std::size_t end = student.find_last_not_of("0123456789");
    if (end != std::string::npos && end + 1 < student.size() && student[end] == '_')
      numbered_stems.insert(student.substr(0, end));
  }
  for (const auto& [student, indices] : by_student) {
    std::set<std::string> ids;
    std::set<double> uploads;
    bool all_can = true;
    for (const std::size_t n : indices) {
      ids.insert(read[n]->id);
      uploads.insert(read[n]->upload);
      const MaybeName other = read_canvas_name(names[n], true);
      all_can = all_can && other && other->student == student + '_' + read[n]->id;
    }
    const bool is_odd =
        ids.size() > 1 || uploads.size() < indices.size() || numbered_stems.contains(student);
    if (!all_can || !is_odd) continue;
    for (const std::size_t n : indices) read[n] = read_canvas_name(names[n], true);
  }
}

}  // namespace

std::string name_of(Naming naming) {
  return std::array{"plain", "canvas", "canvas-anonymous", "moodle"}.at(
      static_cast<std::size_t>(naming));
}

std::optional<Naming> naming_called(const std::string& word) {
  for (const auto naming :
       {Naming::plain, Naming::canvas, Naming::canvas_anonymous, Naming::moodle}) {
    if (name_of(naming) == word) return naming;
  }
  return std::nullopt;
}

std::vector<MaybeName> read_download_names(const Strings& names, Naming naming) {
  std::vector<MaybeName> read(names.size());
  for (std::size_t n = 0; n < names.size(); ++n) {
    if (naming == Naming::moodle) read[n] = read_moodle_name(names[n]);
    if (naming == Naming::canvas) read[n] = read_canvas_name(names[n], false);
    if (naming == Naming::canvas_anonymous) read[n] = read_anonymous_name(names[n]);
  }
  if (naming == Naming::canvas) reread_numbered_groups(names, read);
  return read;
}

std::string without_upload_suffix(const std::string& file) {
  static const std::regex pattern(
      R"((.+?)-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{1,2})((?:\.[A-Za-z0-9]+)*))");
  std::smatch match;
  return matches(file, match, pattern) ? match.str(1) + match.str(2) : file;
}

}  // namespace gpulab
