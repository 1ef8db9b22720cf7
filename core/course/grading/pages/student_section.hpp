// One student's part of the review page.
#pragma once

#include "course/grading/pages/review.hpp"

namespace gpulab {

// The student's name, which leads to their section.
std::string link_to(const Grade& grade);

std::string student_section(const Review& review, std::size_t index,
                            const std::vector<Lookalikes>& lookalikes);

}  // namespace gpulab
