#include "course/grading/marks.hpp"

#include "base/error.hpp"
#include "config/yaml.hpp"

namespace gpulab {
namespace {

// What is left of a name when a spreadsheet or a typist has had it.
std::string loose_name(const std::string& name) {
  const std::string plain = lower(name.substr(name.starts_with('\'') ? 1 : 0));
  return plain.substr(std::min(plain.find_first_not_of('0'), plain.size()));
}

// For each column: student, score, extra, comment, a part's name, or "" if it is not ours.
Strings meanings_of(const Sheet& sheet, const Strings& parts, const Warn& warn) {
  Strings known = {"student", "extra", "score", "comment"}, meanings;
  append(known, parts);
  for (std::size_t column = 0; column < sheet.columns(); ++column) {
    const std::string heading = sheet.text(0, column);
    const auto found = std::ranges::find_if(
        known, [&](const std::string& name) { return same_name(name, heading); });
    std::string meaning = lower(heading).starts_with("extra") ? "extra" : "";
    if (found != known.end()) meaning = *found;
    if (meaning.empty() && !heading.empty())
      warn(
          fmt::format("{}: the column \"{}\" is not counted. Those that are: {}, and any that "
                      "starts with extra.",
                      sheet.place(0), heading, join(known)));
    if (!meaning.empty() && meaning != "extra" && has(meanings, meaning))
      throw Error("{}: the column {} is there twice", sheet.place(0), meaning);
    meanings.push_back(meaning);
  }
  if (!has(meanings, "student"))
    throw Error("{}: there is no column \"student\". The first row must be the header.",
                sheet.place(0));
  return meanings;
}

Marks marks_in(const Sheet& sheet, std::size_t row, const Strings& meanings) {
  Marks marks;
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    const std::string& meaning = meanings[column];
    if (meaning == "comment") marks.comment = sheet.text(row, column);
    const auto number =
        has(Strings{"", "student", "comment"}, meaning) ? std::nullopt : sheet.number(row, column);
    if (!number) continue;
    if (meaning == "extra") {
      marks.extra += *number;
    } else if (meaning == "score") {
      marks.score = number;
    } else {
      marks.parts[meaning] = *number;
    }
  }
  return marks;
}

bool is_blank(const Marks& marks) {
  return marks.parts.empty() && marks.extra == 0 && !marks.score && marks.comment.empty();
}

}  // namespace

std::map<std::string, Marks> read_marks(const fs::path& file, const Strings& students,
                                        const Strings& parts, const Warn& warn) {
  write_new_file(file, fmt::format("student,extra,score,{},comment\n", join(parts, ",")));
  Sheet sheet = Sheet::read(file);
  const Strings meanings = meanings_of(sheet, parts, warn);
  const auto name_column =
      static_cast<std::size_t>(std::ranges::find(meanings, "student") - meanings.begin());
  std::map<std::string, std::string> meant;  // an exact name goes before a loose one
  for (const auto& student : students) meant[loose_name(student)] = student;
  for (const auto& student : students) meant[student] = student;

  std::map<std::string, Marks> all;
  for (std::size_t row = 1; row < sheet.rows(); ++row) {
    const std::string name = sheet.text(row, name_column);
    const Marks marks = marks_in(sheet, row, meanings);
    const auto found = meant.contains(name) ? meant.find(name) : meant.find(loose_name(name));
    if (found == meant.end() || name.empty()) {
      if (!is_blank(marks))
        warn(fmt::format("{}: \"{}\" has no submission, so this row is not counted.",
                         sheet.place(row), name));
      continue;
    }
    Marks& kept = all[found->second];
    if (!is_blank(kept) && !is_blank(marks))
      throw Error("{}: {} has marks in an earlier row too. Keep one.", sheet.place(row), name);
    if (!is_blank(marks)) kept = marks;
  }
  const std::size_t rows = sheet.rows();
  for (const auto& student : students) {
    if (all.contains(student)) continue;
    all[student] = Marks();
    sheet.add_row(name_column, student);
  }
  if (sheet.rows() > rows) write_file(file, sheet.bytes());
  return all;
}

}  // namespace gpulab
