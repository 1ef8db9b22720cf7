// What the failing cases have in common, and the passing ones lack.
#pragma once

#include "check/finding.hpp"

namespace gpulab {

// `sizes` are the parameters that give the buffers their shapes. With a cause in hand, a trait that
// may be chance is left out.
std::optional<Finding> shared_trait(const std::vector<CaseOutcome>& cases, const Strings& sizes,
                                    bool has_cause);

}  // namespace gpulab
