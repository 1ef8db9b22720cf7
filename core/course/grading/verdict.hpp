#pragma once

#include "check/finding.hpp"
#include "config/lab_file.hpp"
#include "course/grading/record.hpp"

namespace gpulab {

// What a check means for the grade, and what the student may be told of it.
TaskRecord verdict_of(const Task& task, TaskReport report);

}  // namespace gpulab
