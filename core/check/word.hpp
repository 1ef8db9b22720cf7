// The last step: from what was chosen to the report.
#pragma once

#include "check/choose.hpp"

namespace gpulab {

// It adds the lab's own hints, and saves the picture of a wrong image.
TaskReport word(const Subject& subject, const Selection& selection);

}  // namespace gpulab
