// A typed mark outlives a new upload, since it is never gpulab's to remove. But it may no longer be
// meant.
#pragma once

#include "course/grading/intake/handed_in.hpp"
#include "course/grading/marking/register.hpp"

namespace gpulab {

// Notes in the roster which files each new mark is for, and adds a doubt to a line whose files have
// changed since.
void doubt_outdated_marks(Register::Line& line, const Rules& rules, const HandedIn& handed,
                          Roster& roster);

}  // namespace gpulab
