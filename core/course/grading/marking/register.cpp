#include "course/grading/marking/register.hpp"

#include <set>

#include "base/translation.hpp"
#include "course/grading/marking/late_lines.hpp"

namespace gpulab {
namespace {

Strings names_taken(const RegisterOptions& options) {
  Strings taken = marks_headings();
  append(taken, options.other_headings);
  for (const auto& part : options.parts) append(taken, {part, part + "_verdict"});
  return taken;
}

// Partners are one entry, which either may name or keep off the board.
std::map<std::string, std::string> aliases_by_work(const std::map<std::string, Marks>& marks,
                                                   const Roster& roster) {
  std::map<std::string, std::string> aliases;
  std::set<std::string> withdrawn;
  for (const auto& [key, own] : marks) {
    const std::string& work = own.partner.empty() ? key : own.partner;
    aliases.try_emplace(work, roster.all().at(work).alias);
    if (!own.alias.empty()) aliases[work] = own.alias;
    if (lower(own.alias) == "none") withdrawn.insert(work);
  }
  for (const auto& work : withdrawn) aliases[work].clear();
  return aliases;
}

std::vector<Register::Line> lines_of_register(const std::map<std::string, Marks>& marks,
                                              const Submissions& submissions,
                                              const Roster& roster) {
  std::map<std::string, const Submission*> works;
  for (const auto& submission : submissions.all) works[submission.key()] = &submission;
  const auto aliases = aliases_by_work(marks, roster);
  std::vector<Register::Line> lines;
  for (const auto& [key, own] : marks) {
    const bool shares = !own.partner.empty();
    const std::string& work = shares ? own.partner : key;
    lines.push_back({.student = static_cast<const Student&>(roster.all().at(key)),
                     .work = works.at(work),
                     .has_unused_work = shares && works.contains(key),
                     .marks = shares ? shared_marks(marks.at(work), own) : own,
                     .alias = aliases.at(work)});
  }
  std::ranges::stable_sort(lines, {}, [](const Register::Line& line) { return line.student.name; });
  return lines;
}

void match_to_sheet(Register& everyone, const CourseSheet& sheet, Naming naming, const Warn& warn) {
  std::vector<Claimant> claimants;
  claimants.reserve(everyone.lines.size());
  for (const auto& line : everyone.lines)
    claimants.push_back({.student = line.student,
                         .has_handed_in = line.marks.partner.empty() || line.has_unused_work});
  everyone.rows = sheet.match(claimants, naming, warn);
  for (std::size_t l = 0; l < everyone.lines.size(); ++l) {
    const std::vector<std::size_t>& rows = everyone.rows[l].rows;
    if (everyone.lines[l].marks.partner.empty() && !rows.empty() && sheet.entry(rows[0]).is_draft)
      everyone.lines[l].doubts.emplace_back("Moodle has it as a draft, not submitted");
  }
}

}  // namespace

Register read_register(const fs::path& folder, const Submissions& submissions, Roster& roster,
                       const RegisterOptions& options) {
  Register result{.rules = read_rules(folder / "rules.yaml", names_taken(options))};
  const auto marks = read_marks(folder / "marks.csv", submissions.all, roster,
                                {.parts = options.parts,
                                 .rules = result.rules,
                                 .encoding = options.encoding,
                                 .warn = options.warn});
  result.lines = lines_of_register(marks, submissions, roster);

  result.rows.resize(result.lines.size());
  if (options.sheet) match_to_sheet(result, *options.sheet, submissions.naming, options.warn);
  add_lateness(result, options.sheet, submissions.naming, roster);
  roster.save();
  return result;
}

Grade grade_of(const Register::Line& line, const Rules& rules, const std::vector<Task>& tasks,
               StudentRecord record, Strings file_notes, const Warn& warn) {
  Grade grade{.student = line.student,
              .late = line.work->late,
              .lateness = line.lateness,
              .alias = line.alias,
              .file_notes = std::move(file_notes),
              .record = std::move(record)};
  if (!line.marks.partner.empty()) grade.partner = static_cast<const Student&>(*line.work);
  if (line.has_unused_work)
    grade.file_notes.emplace_back(
        msgid("those that this student handed in are set aside for the partner's"));
  add_points(grade, tasks, rules, line.marks, warn);
  Strings doubts = line.doubts;
  if (!line.lateness.doubt.empty()) doubts.push_back(line.lateness.doubt);
  for (const auto& doubt : doubts) warn(fmt::format("{}: {}.", line.student.label, doubt));
  append(grade.problems, doubts);
  return grade;
}

}  // namespace gpulab
