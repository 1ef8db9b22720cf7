#pragma once

#include "check/wording/report.hpp"
#include "config/lab_file.hpp"
#include "course/grading/judging/record.hpp"

namespace gpulab {

// What a check means for the grade, and what the student may be told of it.
TaskRecord verdict_of(const Task& task, TaskReport report);

// For a student's feedback. Even the kind of a finding could be the submission's own words, so of
// a hidden case only the group is told.
void drop_hidden(TaskReport& report);

}  // namespace gpulab
