// The things that the rules on OpenMP and OpenACC speak of.
#pragma once

#include "check/diagnose/descriptions.hpp"

namespace gpulab {

// "sum", "c[3]", or "an element of tmp"
Text datum_text(const evidence::Datum& datum, const Scene& scene);
// "image[0:16]"
Text section_text(const evidence::Section& section);
// "thread 2", or "the copy at async.cpp:9 in queue 1"
Text agent_text(const evidence::Agent& agent, const Scene& scene);
// "At openmp.cpp:5, <who> reads <what>."
Text act_text(const evidence::Act& act, const Text& who, const Text& what, const Scene& scene);

}  // namespace gpulab
