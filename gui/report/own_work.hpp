// What a report says of the student's own files.
#pragma once

#include "document/document.hpp"
#include "report/evidence.hpp"
#include "report/standing.hpp"

namespace gpulab {

using Standings = std::vector<TaskStanding>;

// Each task's verdict, and its times or its profile beside the lab's rungs.
Blocks own_work_blocks(const Evidence& evidence, const Standings& standings,
                       const std::string& baseline, const Words& words);
// Where the figures are not of the code that is shown, or not the student's at all.
Strings cautions_on(const Evidence& evidence, const Standings& standings);
// The files as they are now, and then any other version that a figure is of.
Blocks source_blocks(const Evidence& evidence, const Standings& standings, Strings& remarks);

}  // namespace gpulab
