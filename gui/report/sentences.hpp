#pragma once

#include "base/gaps.hpp"

namespace gpulab {

// Those that a template may reword or turn off, in English, by their keys.
const GapValues& report_sentences();

}  // namespace gpulab
