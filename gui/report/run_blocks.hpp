// The runs as part of a report.
#pragma once

#include "document/document.hpp"
#include "report/evidence.hpp"
#include "report/template.hpp"

namespace gpulab {

Strings machine_sentences(const Evidence& evidence, const ReportTemplate& form);
// Its findings, table, charts and picture, as far as the section shows them.
Blocks blocks_of(const Results& results, const Section& section, const std::string& baseline,
                 const ReportTemplate& form);

}  // namespace gpulab
