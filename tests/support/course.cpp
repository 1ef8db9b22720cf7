#include "support/course.hpp"

#include "course/grading/intake/handed_in.hpp"
#include "course/grading/intake/task_file.hpp"
#include "course/grading/marking/mark_origins.hpp"

namespace gpulab {
namespace {

constexpr int all_points = 100;

// Each point is a group of cases.
Task task_of_single_points() {
  Task task;
  task.name = "cuda";
  task.backend = Backend::cuda;
  task.functions = {""};  // which any text mentions
  for (int point = 0; point < all_points; ++point) task.points[std::to_string(point)] = 1;
  return task;
}

TaskRecord record_by_text(const HandedIn& handed, const Assignment& assignment) {
  const TaskFile file = find_task_file(handed.sources, assignment.tasks[0], assignment);
  if (file.is_ambiguous) return {.problem = file.problem};
  const int earned = file.path.empty() ? 0 : std::stoi(handed.sources.at(file.path));
  TaskRecord record{.status = earned == all_points ? GradeStatus::passed : GradeStatus::failed,
                    .problem = file.problem};
  for (int point = 0; point < all_points; ++point)
    record.groups[std::to_string(point)] = point < earned;
  return record;
}

}  // namespace

void Course::grade() {
  const Assignment assignment{.tasks = {task_of_single_points()}, .task_files = intake.task_files};
  const Warn warn = [&](const std::string& text) { messages += text + '\n'; };
  messages.clear();
  std::optional<CourseSheet> course_sheet;
  sheet_options.encoding = intake.encoding;
  if (!sheet.empty()) course_sheet.emplace(*this / sheet, sheet_options, "vecadd");
  Submissions submissions(*this / download, intake);
  warn(submissions.description());
  const Gradebook book(*this / output, "vecadd", {});
  Roster roster(book.folder());
  roster.enrol(submissions.all, submissions.naming);
  Register everyone = read_register(book.folder(), submissions, roster,
                                    {.parts = {"cuda"},
                                     .other_headings = {},
                                     .sheet = course_sheet ? &*course_sheet : nullptr,
                                     .encoding = intake.encoding,
                                     .warn = warn});
  grades.clear();
  for (auto& line : everyone.lines) {
    const HandedIn handed(*line.work, intake.task_files);
    doubt_outdated_marks(line, everyone.rules, handed, roster);
    grades.push_back(grade_of(line, everyone.rules, assignment.tasks,
                              {{"cuda", record_by_text(handed, assignment)}}, handed.notes, warn));
  }
  roster.save();
  if (course_sheet) filled_sheet = course_sheet->filled(grades, everyone.rows, warn);
}

const Grade& Course::grade_for(const std::string& label) const {
  for (const auto& grade : grades) {
    if (grade.student.label == label) return grade;
  }
  throw Error("{} has no grade", label);
}

}  // namespace gpulab
