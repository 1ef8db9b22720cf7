#include "course/grading/submissions.hpp"

#include <regex>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/units.hpp"
#include "course/grading/download_names.hpp"
#include "course/workspace.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

constexpr int max_nesting = 3;

bool is_litter(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles";
}

// Editors on Windows add .txt.
bool is_code(const fs::path& file) {
  return is_source(file) || (lower(file.extension().string()) == ".txt" && is_source(file.stem()));
}

bool is_worth_unpacking(const fs::path& file) { return is_code(file) || is_archive(file); }

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, is_litter);
  return entries;
}

// A zip of a class's folder has that folder at its top.
fs::path inside_wrapper(const fs::path& folder) {
  const std::vector<fs::path> top = entries_of(folder);
  if (top.size() != 1 || !fs::is_directory(top[0]) || read_download_name(top[0].filename()))
    return folder;
  const std::vector<fs::path> inner = entries_of(top[0]);
  const auto is_own_code = [](const fs::path& path) {
    return is_code(path) && !read_download_name(path.filename());
  };
  return inner.size() > 1 && std::ranges::none_of(inner, is_own_code) ? top[0] : folder;
}

// Bytes that are not UTF-8 become U+FFFD, which is what writing them as JSON does.
std::string as_utf8(const std::string& bytes) {
  return Json::parse(dump(bytes)).get<std::string>();
}

// A name must be text, for sheets, and fit in a file's name. One that had to change gets a hash, to
// keep it distinct.
std::string shown_name(const std::string& raw) {
  constexpr std::size_t longest_name = 150;
  std::string name = trim(replace_all(printable(as_utf8(raw.substr(0, longest_name))), "\n", " "));
  return name == raw ? name : name + '~' + sha256(raw).substr(0, 6);
}

std::vector<Submission> group_by_student(const std::vector<fs::path>& entries) {
  std::map<std::pair<std::string, std::string>, Submission> students;
  std::map<std::pair<std::string, std::string>, double> versions;
  for (const auto& entry : entries) {
    std::optional<DownloadName> name = read_download_name(entry.filename());
    if (name && name->version > 0 && fs::is_directory(entry))
      name.reset();  // Canvas makes no folders
    if (!name && fs::is_directory(entry)) name = DownloadName{.student = entry.filename()};
    if (!name && is_worth_unpacking(entry))
      name =
          DownloadName{.student = replace_all(entry.stem(), ".tar", ""), .file = entry.filename()};
    if (!name) continue;
    Submission& submission = students[{name->student, name->id}];
    submission.student = shown_name(name->student);
    submission.id = name->id;
    // Of a file that was handed in again, the newest counts.
    double& newest = versions[{name->id + '/' + name->student, name->file}];
    if (name->version >= newest) {
      newest = name->version;
      submission.items[fs::is_directory(entry) ? entry.filename().string() : name->file] = entry;
    }
    submission.late |= name->late;
  }
  std::map<std::string, int> namesakes;
  for (const auto& [key, submission] : students) ++namesakes[submission.student];
  std::vector<Submission> all;
  for (auto& [key, submission] : students) {
    if (namesakes[submission.student] > 1 && !submission.id.empty())
      submission.student += " (" + submission.id + ')';
    all.push_back(std::move(submission));
  }
  return all;
}

class SourceReader {
 public:
  void add(const fs::path& path, const fs::path& name, int nesting) {
    const fs::file_status status = fs::symlink_status(path);
    --entries_left_;
    if (entries_left_ < 0)
      throw Error("there are more than {}", plural(student_allowance.files, "file"));
    if (fs::is_directory(status)) {
      for (const auto& entry : entries_of(path)) add(entry, name / entry.filename(), nesting);
    } else if (fs::is_regular_file(status) && is_archive(name)) {
      if (nesting == max_nesting)
        throw Error("{} is refused: archives are nested more than {} deep",
                    name.filename().string(), max_nesting);
      const TempFolder folder;
      unpack_archive(path, folder.path(), allowance_, is_worth_unpacking);
      add(folder.path(), name, nesting + 1);
    } else if (fs::is_regular_file(status) && is_code(name)) {
      add_file(path, name);
    }
  }

  Contents contents;

 private:
  void add_file(const fs::path& path, const fs::path& name) {
    // One that is too large is kept as a stand-in of the same kind, for the check to report.
    const bool too_large = fs::file_size(path) > max_source_bytes;
    contents[name] = too_large ? std::string(max_source_bytes + 1, ' ') : read_file(path);
    bytes_ += static_cast<double>(contents[name].size());
    if (bytes_ > max_student_source_bytes)
      throw Error("the sources come to more than {}", format_bytes(max_student_source_bytes));
  }

  Allowance allowance_ = student_allowance;
  int entries_left_ = student_allowance.files;
  double bytes_ = 0;
};

}  // namespace

Submissions::Submissions(const fs::path& place, const fs::path& skipped) {
  if (!fs::exists(place)) throw Error("there is no folder or archive {}", place.string());
  if (!fs::is_directory(place)) {
    Allowance allowance = class_allowance;
    unpack_archive(place, unpacked_.path(), allowance, is_worth_unpacking);
  }
  std::vector<fs::path> entries =
      entries_of(fs::is_directory(place) ? place : inside_wrapper(unpacked_.path()));
  std::error_code absent;
  std::erase_if(entries,
                [&](const fs::path& entry) { return fs::equivalent(entry, skipped, absent); });
  all_ = group_by_student(entries);
  if (all_.empty())
    throw Error(
        "{} holds no submission. It needs a folder for each student, or Canvas's or Moodle's "
        "files.",
        place.string());
}

Contents sources_of(const Submission& submission) {
  SourceReader reader;
  for (const auto& [name, path] : submission.items) {
    // The instructor's own link to a student's folder is followed.
    const bool is_folder = fs::is_directory(path);
    reader.add(is_folder ? fs::canonical(path) : path,
               is_folder && submission.items.size() == 1 ? "" : name, 0);
  }
  return std::move(reader.contents);
}

}  // namespace gpulab
