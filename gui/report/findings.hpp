#pragma once

#include "report/template.hpp"
#include "results/results.hpp"

namespace gpulab {

// A few sentences on what a run shows, in the template's words.
Strings findings_of(const Results& results, const std::string& baseline,
                    const ReportTemplate& form);

}  // namespace gpulab
