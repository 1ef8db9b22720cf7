// What a student is told of their grade.
#pragma once

#include "course/grading/marking/grade.hpp"

namespace gpulab {

// "7 of 10 points so far; 3 not judged yet"
std::string points_line(double earned, double most, double pending);
// A sentence for each thing that bears on the whole score: a partner, lateness, the instructor.
Strings remarks_on(const Grade& grade);
std::string part_feedback(const GradePart& part, const StudentRecord& record);
std::string feedback_text(const std::string& lab, const Grade& grade);

}  // namespace gpulab
