// Whether a call's figures are within a condition's bounds, and if not, how they miss them.
#pragma once

#include "check/collect/figures.hpp"
#include "check/diagnose/diagnosis.hpp"

namespace gpulab {

// None if it holds. `reference` is the figure of the variant that the condition names, or else 1.
std::optional<Diagnosis> diagnose_condition(const Condition& condition, double reference,
                                            const evidence::Tally& tally, const TestCase& size,
                                            SourceLines& lines);

}  // namespace gpulab
