// leaderboard.html, which can be shown to the class: it holds aliases and speeds, and nothing else.
#pragma once

#include "course/grading/marking/grade.hpp"

namespace gpulab {

std::string leaderboard_page(const std::string& lab, const std::vector<Task>& tasks,
                             const std::vector<Grade>& grades);

}  // namespace gpulab
