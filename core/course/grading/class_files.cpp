#include "course/grading/class_files.hpp"

#include <set>

#include "base/interrupt.hpp"
#include "base/units.hpp"
#include "course/grading/gradescope.hpp"
#include "course/grading/marking/mark_origins.hpp"
#include "course/grading/pages/class_tables.hpp"
#include "course/grading/pages/feedback.hpp"
#include "course/grading/pages/leaderboard.hpp"
#include "course/grading/pages/review.hpp"

namespace gpulab {
namespace {

// Makes the copies too.
Review review_of(const Class& graded, Register& everyone, Roster& roster,
                 const GradeFilesOptions& options) {
  Review review{.lab = graded.lab->name, .command = options.command};
  Copies copies(graded.book.folder());
  for (const auto& [name, text] : graded.grader.assignment().starters)
    copies.add("starter", name, text);
  for (auto& line : everyone.lines) {
    throw_if_interrupted();
    const Grader::Work work = graded.grader.work_of(*line.work);
    doubt_outdated_marks(line, everyone.rules, work.handed, roster);
    review.grades.push_back(
        grade_of(line, everyone.rules, graded.tasks, work.record, work.handed.notes, options.warn));
    if (line.marks.partner.empty())
      review.portfolios[line.student.key()] =
          portfolio_of(line.student, graded.grader, work, options.encoding, copies);
  }
  copies.finish();
  roster.save();
  return review;
}

std::string summary_of(const Review& review, const GradeFilesOptions& options) {
  Strings tables;
  for (const auto& table : class_summary(review.lab, review.grades)) {
    tables.push_back(render(table, TableFormat::markdown));
    options.on_summary_table(table);
  }
  const Table problems = problems_table(review.grades), lookalikes = lookalikes_table(review);
  for (const Table* table : {&problems, &lookalikes}) {
    if (!table->rows.empty()) tables.push_back(render(*table, TableFormat::markdown));
  }
  if (!problems.rows.empty())
    options.warn(fmt::format("summary.md lists {} to look at.",
                             plural(std::ssize(problems.rows), "student")));
  if (!lookalikes.rows.empty())
    options.warn(
        fmt::format("It flags {} of answers that are the same but for names, comments and spacing.",
                    plural(std::ssize(lookalikes.rows), "group")));
  return join(tables, "\n");
}

void warn_of_those_gone(const Roster& roster, const Register& everyone, const Warn& warn) {
  std::set<std::string> present;
  for (const auto& line : everyone.lines) present.insert(line.student.key());
  Strings gone;
  for (const auto& [key, student] : roster.all()) {
    if (!present.contains(key)) gone.push_back(student.label);
  }
  if (!gone.empty())
    warn("Graded earlier, but not among these submissions, so left out: " + join(gone));
}

void warn_of_old_sheets(const fs::path& folder, const Strings& written, const Warn& warn) {
  for (const auto& file : list_folder(folder)) {
    const std::string name = file.filename();
    if (name.ends_with("-filled.csv") && !has(written, name))
      warn(fmt::format("{} has the scores of an earlier grading. --sheet fills it anew.",
                       file.string()));
  }
}

}  // namespace

Register register_of(const Class& graded, Roster& roster, const GradeFilesOptions& options,
                     const Warn& warn) {
  return read_register(graded.book.folder(), graded.submissions, roster,
                       {.parts = part_names(read_lab_file(graded.lab).tasks),
                        .other_headings = grades_headings(),
                        .sheet = options.sheet ? &*options.sheet : nullptr,
                        .encoding = options.encoding,
                        .warn = warn});
}

Strings write_grade_files(const Class& graded, Roster& roster, const GradeFilesOptions& options) {
  Register everyone = register_of(graded, roster, options, options.warn);
  const Review review = review_of(graded, everyone, roster, options);
  const fs::path& folder = graded.book.folder();
  Strings written;
  const auto write = [&](const std::string& name, const std::string& text) {
    write_file(folder / name, text);
    written.push_back(name);
  };
  write("review.html", review_page(review));
  write("grades.csv", grades_csv(review.grades, everyone.rules));
  write("summary.md", summary_of(review, options));
  if (std::ranges::any_of(graded.tasks, [](const Task& task) { return task.speed.has_value(); }))
    write("leaderboard.html", leaderboard_page(review.lab, graded.tasks, review.grades));
  for (const auto& grade : review.grades)
    write_file(folder / "feedback" / (shown_name(grade.student.label) + ".txt"),
               feedback_text(review.lab, grade));
  written.emplace_back("feedback/");
  if (!options.results_json.empty())
    write_file(options.results_json, gradescope_results(review.grades.at(0)));
  warn_of_those_gone(roster, everyone, options.warn);
  if (options.sheet) {
    // Should this one be refused, an earlier one must not be taken for it.
    const std::string name = options.sheet->file().stem().string() + "-filled.csv";
    fs::remove(folder / name);
    write(name, options.sheet->filled(review.grades, everyone.rows, options.warn));
  }
  warn_of_old_sheets(folder, written, options.warn);
  return written;
}

}  // namespace gpulab
