// The late rule, held against everyone in a register.
#pragma once

#include "course/grading/marking/register.hpp"

namespace gpulab {

// Gives each line its lateness, and writes the free days that are spent into the roster. Each
// member of a team spends their own, so one who comes out differently gets a line. `sheet` may be
// null.
void add_lateness(Register& everyone, const CourseSheet* sheet, Naming naming, Roster& roster);

}  // namespace gpulab
