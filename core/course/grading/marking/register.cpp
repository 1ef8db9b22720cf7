#include "course/grading/marking/register.hpp"

#include <set>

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

  std::map<std::string, std::optional<Moment>> times;
  if (options.sheet) {
    std::vector<Claimant> claimants;
    claimants.reserve(result.lines.size());
    for (const auto& line : result.lines)
      claimants.push_back({.student = line.student,
                           .may_be_team = line.marks.partner.empty() || line.has_unused_work});
    result.rows = options.sheet->match(claimants, submissions.naming);
    for (std::size_t l = 0; l < result.lines.size(); ++l)
      times[result.lines[l].student.key()] = options.sheet->handed_in(result.rows[l]);
  }

  const LateDayLedger ledger(result.rules, roster);
  for (auto& line : result.lines) {
    const Arrival arrival{.time = times[line.work->key()],
                          .is_flagged = line.work->late,
                          .needs_time = submissions.naming == Naming::moodle};
    line.lateness = lateness_of(result.rules, line.marks, arrival, ledger.left_for(line.student));
    const bool is_known = line.lateness.unknown.empty() || line.marks.score;
    roster.at(line.student).late_days_used =
        is_known ? std::optional(line.lateness.free_days) : std::nullopt;
  }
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
    grade.file_notes.emplace_back("the partner's count, and not those handed in under this name");
  add_points(grade, tasks, rules, line.marks, warn);
  return grade;
}

}  // namespace gpulab
