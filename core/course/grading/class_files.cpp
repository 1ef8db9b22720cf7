#include "course/grading/class_files.hpp"

#include "course/grading/class_tables.hpp"
#include "course/grading/gradescope.hpp"

namespace gpulab {
namespace {

void write_summary(const Class& graded, const std::vector<Grade>& grades,
                   const GradeFilesOptions& options) {
  std::string summary;
  for (const auto& table : class_summary(graded.lab->name, grades)) {
    summary += render(table, TableFormat::markdown) + '\n';
    options.on_summary_table(table);
  }
  const Table problems = problems_table(grades);
  if (!problems.rows.empty()) summary += render(problems, TableFormat::markdown);
  write_file(graded.book.folder() / "summary.md", summary);
}

}  // namespace

std::map<std::string, Marks> marks_of(const Class& graded, const Warn& warn) {
  Strings students;
  for (const auto& submission : graded.submissions) students.push_back(submission.student);
  const Strings parts = part_names(read_lab_file(graded.lab).tasks);
  return read_marks(graded.book.folder() / "marks.csv", students, parts, warn);
}

Strings write_grade_files(const Class& graded, const GradeFilesOptions& options) {
  const fs::path& folder = graded.book.folder();
  const std::map<std::string, Marks> marks = marks_of(graded, options.warn);
  std::vector<Grade> grades;
  for (const auto& submission : graded.submissions) {
    const StudentRecord record = graded.grader.current_record(submission);
    const Marks& own = marks.at(submission.student);
    const Grade grade = grade_of(submission, graded.tasks, record, own);
    write_file(folder / "feedback" / (grade.student + ".txt"),
               feedback_text(graded.lab->name, grade, record, own));
    if (!options.results_json.empty())
      write_file(options.results_json, gradescope_results(grade, record));
    grades.push_back(grade);
  }
  write_file(folder / "grades.csv", grades_csv(grades));
  write_summary(graded, grades, options);
  Strings written = {"grades.csv", "summary.md", "feedback/"};
  if (options.sheet) {
    const std::string name = options.sheet->file().stem().string() + "-filled.csv";
    write_file(folder / name, options.sheet->filled(grades, options.out_of, options.warn));
    written.push_back(name);
  }
  Strings gone = graded.book.students();
  std::erase_if(gone, [&](const std::string& student) { return marks.contains(student); });
  if (!gone.empty())
    options.warn("Graded earlier, but not among these submissions, so left out: " + join(gone));
  return written;
}

}  // namespace gpulab
