#include "course/grading/marking/mark_origins.hpp"

#include "course/grading/judging/basis.hpp"

namespace gpulab {
namespace {

// By column, those that judge the files or say when they came.
std::map<std::string, std::string> values_about_files(const Marks& marks) {
  std::map<std::string, std::string> values;
  for (const auto& [part, points] : marks.parts) values[part] = points_text(points);
  if (marks.score) values["score"] = points_text(*marks.score);
  if (marks.days_late) values["days_late"] = points_text(*marks.days_late);
  if (marks.handed_in) values["handed_in"] = marks.handed_in->text();
  return values;
}

std::string hash_of_documents(const HandedIn& handed) {
  std::string hashes;
  for (const auto& [name, file] : handed.documents) hashes += sha256(read_file(file));
  return sha256(hashes);
}

}  // namespace

void doubt_outdated_marks(Register::Line& line, const Rules& rules, const HandedIn& handed,
                          Roster& roster) {
  if (!line.marks.partner.empty() || !handed.machine_failure.empty()) return;
  const auto values = values_about_files(line.marks);
  auto& origins = roster.at(line.student).mark_origins;
  std::erase_if(origins, [&](const auto& entry) {
    return !values.contains(entry.first) || values.at(entry.first) != entry.second.value;
  });
  if (values.empty()) return;
  const std::string code = hash_of(handed), documents = hash_of_documents(handed);
  Strings outdated;
  for (const auto& [column, value] : values) {
    std::string files = code + documents;
    if (line.marks.parts.contains(column)) files = code;
    if (has(names_of(rules.marked), column) && !handed.documents.empty()) files = documents;
    const MarkOrigin now{.value = value, .files_hash = sha256(files)};
    if (origins.try_emplace(column, now).first->second.files_hash != now.files_hash)
      outdated.push_back(column);
  }
  if (!outdated.empty())
    line.doubts.push_back(
        fmt::format("what {} has under {} still counts, but was typed for earlier files",
                    fs::path(line.marks.place).filename().string(), join(outdated)));
}

}  // namespace gpulab
