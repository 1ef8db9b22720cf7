// From verdicts and the instructor's marks to points.
#pragma once

#include "config/lab_file.hpp"
#include "course/grading/marks.hpp"
#include "course/grading/record.hpp"
#include "course/grading/submissions.hpp"

namespace gpulab {

// A task's correctness, or its speed.
struct GradePart {
  std::string name;
  double most = 0, earned = 0, pending = 0;
  GradeStatus status = GradeStatus::pending;
  std::string kind = {};  // of the first error
  std::optional<double> ratio = {};
};

struct Grade {
  std::string student, id;
  bool late = false;
  std::vector<GradePart> parts = {};
  double most = 0, earned = 0, pending = 0, extra = 0;
  Strings problems = {};

  // None while any part is pending.
  std::optional<double> score() const { return pending > 0 ? std::nullopt : std::optional(earned); }
};

// "cuda" and "cuda_speed", in the order of a grade's parts.
Strings part_names(const std::vector<Task>& tasks);

Grade grade_of(const Submission& submission, const std::vector<Task>& tasks,
               const StudentRecord& record, const Marks& marks);

// What the student reads of one part, and of all.
std::string part_feedback(const GradePart& part, const StudentRecord& record);
std::string feedback_text(const std::string& lab, const Grade& grade, const StudentRecord& record,
                          const Marks& marks);

}  // namespace gpulab
