// What the trace of a student's file says about where its time goes.
#pragma once

#include "results/results.hpp"

namespace gpulab {

struct Advice {
  std::string kind, text;
};

std::vector<Advice> advice_for(const Results& results, const Measurement& measurement);
// For each student's file, at the largest problem that it solved, and with its fastest setting.
std::string advice_text(const Results& results);

}  // namespace gpulab
