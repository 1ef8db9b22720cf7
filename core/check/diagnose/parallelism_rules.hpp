// Whether the work of a right file was shared at all.
#pragma once

#include "check/diagnose/diagnosis.hpp"
#include "evidence/events/directives.hpp"
#include "plugin/lab.hpp"

namespace gpulab {

// `ignored_directive` is where the compiler has warned of one that it does not know.
std::optional<Diagnosis> diagnose_parallelism(const evidence::Parallelism& seen, Backend backend,
                                              int threads,
                                              const std::function<Place(const Frames&)>& line_of,
                                              const Place& ignored_directive);

}  // namespace gpulab
