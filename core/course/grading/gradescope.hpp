// Gradescope's autograder: the zip that it takes, and the results that it reads.
#pragma once

#include "course/grading/marking/grade.hpp"

namespace gpulab {

// This gpulab's programs with their libraries, the lab without its sources, and the two scripts.
Contents autograder_of(const LabPointer& loaded, const std::vector<Task>& tasks);

std::string gradescope_results(const Grade& grade);

}  // namespace gpulab
