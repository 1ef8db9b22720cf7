#include "course/grading/pages/class_tables.hpp"

#include <numeric>

#include "base/units.hpp"

namespace gpulab {
namespace {

Cell count_cell(std::ptrdiff_t count) {
  return {std::to_string(count), static_cast<double>(count)};
}

std::string scores_line(const std::vector<Grade>& grades) {
  std::vector<double> scores;
  for (const auto& grade : grades) {
    if (grade.score()) scores.push_back(*grade.score());
  }
  std::ranges::sort(scores);
  const std::size_t count = scores.size();
  std::string line;
  if (count > 0) {
    const double median = (scores[count / 2] + scores[(count - 1) / 2]) / 2;
    const double mean = std::reduce(scores.begin(), scores.end()) / static_cast<double>(count);
    line = fmt::format("Scores out of {}: lowest {}, median {}, mean {}, highest {}. ",
                       points_text(grades[0].most), points_text(scores[0]), points_text(median),
                       points_text(mean), points_text(scores.back()));
  }
  if (count < grades.size())
    line += fmt::format("Pending, with no score yet: {}.", grades.size() - count);
  return trim(line);
}

// A slip in the deadline shows here.
std::string lateness_line(const std::vector<Grade>& grades) {
  std::ptrdiff_t late = 0, penalised = 0, emptied = 0;
  for (const auto& grade : grades) {
    late += grade.lateness.days > 0 ? 1 : 0;
    penalised += grade.penalty > 0 ? 1 : 0;
    emptied += grade.penalty > 0 && grade.earned == 0 ? 1 : 0;
  }
  return late == 0 ? ""
                   : fmt::format("Late: {}. With a penalty: {}. Left with no points by it: {}.",
                                 late, penalised, emptied);
}

Table mistakes_table(const std::vector<Grade>& grades) {
  std::map<std::pair<std::string, std::string>, std::ptrdiff_t> counts;
  for (const auto& grade : grades) {
    for (const auto& part : grade.parts) {
      if (!part.kind.empty()) ++counts[{part.name, part.kind}];
      for (const GradedRequirement& requirement : part.requirements) {
        if (part.kind.empty() && part.earned > 0 && requirement.is_met == false)
          ++counts[{part.name, "requirement-unmet: " + requirement.name}];
      }
    }
  }
  Table table{"The commonest mistakes", {"task", "mistake", "students"}};
  for (const auto& [key, count] : counts)
    table.rows.push_back({{key.first}, {key.second}, count_cell(count)});
  std::ranges::stable_sort(table.rows, std::greater(),
                           [](const std::vector<Cell>& row) { return row[2].number; });
  constexpr std::size_t most_shown = 15;
  if (table.rows.size() > most_shown) table.rows.resize(most_shown);
  return table;
}

}  // namespace

std::string verdict_text(const GradePart& part) {
  if (part.sort == GradePart::Sort::marked) return part.by_hand ? "marked" : "pending";
  if (part.ratio) return fmt::format("{:.3f}", *part.ratio);
  return part.kind.empty() ? name_of(part.status) : name_of(part.status) + ": " + part.kind;
}

Strings grades_headings() {
  return {"student", "score", "out_of",    "pending",        "so_far",  "extra",  "id",
          "late",    "notes", "days_late", "late_days_used", "penalty", "partner"};
}

std::string grades_csv(const std::vector<Grade>& grades, const Rules& rules) {
  const bool has_partners =
      std::ranges::any_of(grades, [](const Grade& grade) { return grade.partner.has_value(); });
  Strings header = {"student", "score", "out_of", "pending", "so_far", "extra"};
  for (const auto& part : grades.at(0).parts)
    append(header, {escape_csv(part.name), escape_csv(part.name + "_verdict")});
  append(header, {"id", "late", "notes"});
  if (rules.late) append(header, {"days_late", "late_days_used", "penalty"});
  if (has_partners) header.emplace_back("partner");
  const auto unless_zero = [](double points) { return points == 0 ? "" : points_text(points); };
  std::string text = join(header, ",") + '\n';
  for (const auto& grade : grades) {
    Strings cells = {
        escape_csv(grade.student.label), grade.score() ? points_text(*grade.score()) : "",
        points_text(grade.most),         unless_zero(grade.pending),
        points_text(grade.earned),       unless_zero(grade.extra)};
    for (const auto& part : grade.parts)
      append(cells,
             {part.pending > 0 ? "" : points_text(part.earned), escape_csv(verdict_text(part))});
    append(cells, {escape_csv(grade.student.id), grade.late ? "late" : "",
                   escape_csv(replace_all(printable(join(grade.problems, "; ")), "\n", " "))});
    const Lateness& lateness = grade.lateness;
    if (rules.late)
      append(cells, {unless_zero(lateness.is_counted ? lateness.days : 0),
                     unless_zero(lateness.free_days), unless_zero(grade.penalty)});
    if (has_partners) cells.push_back(grade.partner ? escape_csv(grade.partner->label) : "");
    text += join(cells, ",") + '\n';
  }
  return text;
}

std::vector<Table> class_summary(const std::string& lab, const std::vector<Grade>& grades) {
  Table parts{fmt::format("{}: {}", lab, plural(std::ssize(grades), "student")),
              {"part", "points", "passed", "failed", "pending"}};
  const auto is_by_hand = [](const Grade& grade) {
    return std::ranges::any_of(grade.parts, &GradePart::by_hand);
  };
  const bool has_own_marks = std::ranges::any_of(grades, is_by_hand);
  if (has_own_marks) parts.columns.emplace_back("by hand");
  for (std::size_t p = 0; p < grades.at(0).parts.size(); ++p) {
    const GradePart& first = grades[0].parts[p];
    auto& row = parts.rows.emplace_back(
        std::vector<Cell>{{first.name}, {points_text(first.most), first.most}});
    for (const auto status : {GradeStatus::passed, GradeStatus::failed, GradeStatus::pending}) {
      row.push_back(count_cell(std::ranges::count_if(grades, [&](const Grade& grade) {
        return grade.parts[p].status == status && !grade.parts[p].by_hand;
      })));
    }
    if (has_own_marks)
      row.push_back(count_cell(std::ranges::count_if(
          grades, [&](const Grade& grade) { return grade.parts[p].by_hand; })));
  }
  parts.notes = {scores_line(grades), lateness_line(grades)};
  std::erase(parts.notes, "");
  std::vector<Table> tables = {parts, mistakes_table(grades)};
  if (tables[1].rows.empty()) tables.pop_back();
  return tables;
}

Table problems_table(const std::vector<Grade>& grades) {
  Table table{"To look at", {"student", "problem"}};
  for (const auto& grade : grades) {
    if (!grade.problems.empty())
      table.rows.push_back({{grade.student.label}, {printable(join(grade.problems, "; "))}});
  }
  return table;
}

}  // namespace gpulab
