#include "course/grading/intake/naming_choice.hpp"

#include <set>

#include "course/encoding.hpp"
#include "course/grading/intake/file_kinds.hpp"

namespace gpulab {
namespace {

bool is_whole_answer(const fs::path& file) {
  return is_archive(file) ||
         has(Strings{".cu", ".cpp", ".cc", ".cxx", ".c"}, lower(file.extension().string()));
}

// lab1_2024_1001_ann.zip and ann_2024_1001_lab1.zip have Canvas's form too. But the first kind
// makes a class of one name, who has handed in everybody's answer, and the second gives all one id.
bool makes_sense_as_canvas(const DownloadNames& names, const Strings& task_files) {
  std::map<std::string, std::set<std::string>> students_by_id, answers_by_id;
  std::set<std::string> students;
  for (const auto& name : names) {
    if (!name) continue;
    const std::string file = without_upload_suffix(name->file);
    if (is_whole_answer(file) && !has(task_files, file)) answers_by_id[name->id].insert(file);
    students.insert(name->student);
    students_by_id[name->id].insert(name->student);
  }
  const auto has_several = [](const auto& entry) { return entry.second.size() > 1; };
  // One student whose name has changed between two downloads is no reason to doubt the rest.
  const auto shared_ids =
      static_cast<std::size_t>(std::ranges::count_if(students_by_id, has_several));
  if (shared_ids > 0 && 4 * students_by_id.size() < 3 * students.size()) return false;
  const auto crowded = static_cast<std::size_t>(std::ranges::count_if(answers_by_id, has_several));
  const bool names_repeat = students.size() == 1 || 2 * students.size() <= students_by_id.size();
  return crowded == 0 || !names_repeat;
}

}  // namespace

DownloadNames read_entries(const std::vector<TopEntry>& entries, Naming naming) {
  Strings names;
  for (const auto& entry : entries) {
    const bool can_fit = naming == Naming::moodle || !entry.is_folder;  // Canvas makes no folders
    names.push_back(can_fit ? entry.name : "");
  }
  return read_download_names(names, naming);
}

bool could_be_work(const TopEntry& entry) {
  return entry.is_folder || is_code(entry.name) || is_archive(entry.name);
}

Naming choose_naming(const std::vector<TopEntry>& entries, const Strings& task_files) {
  for (const Naming naming : {Naming::moodle, Naming::canvas_anonymous, Naming::canvas}) {
    const DownloadNames names = read_entries(entries, naming);
    if (naming == Naming::canvas && !makes_sense_as_canvas(names, task_files)) continue;
    std::size_t fitting = 0;
    Strings others;
    for (std::size_t e = 0; e < entries.size(); ++e) {
      if (names[e]) ++fitting;
      if (!names[e] && could_be_work(entries[e]))
        others.push_back(printable(as_utf8(entries[e].name)));
    }
    if (fitting > 0 && others.empty()) return naming;
    // No other name is like Moodle's by chance.
    if (fitting <= (naming == Naming::moodle ? 0 : others.size())) continue;
    throw Error(
        "the download's names are in the scheme {0}, but for {1}. Move out what is not a "
        "submission. Or say --naming {0}, which takes the others for students of their own names, "
        "or --naming plain, which takes every name so.",
        name_of(naming), some_of(others));
  }
  return Naming::plain;
}

}  // namespace gpulab
