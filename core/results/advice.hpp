// What the trace of a student's file says about where its time goes.
#pragma once

#include "results/results.hpp"

namespace gpulab {

struct Advice {
  std::string kind, text;
};

std::vector<Advice> advice_for(const Results& results, const Measurement& measurement);
// With its fastest setting. Null if it has no time.
const Measurement* largest_solved(const Results& results, const std::string& variant);
// For each student's file, at the largest problem that it solved.
std::string advice_text(const Results& results);

}  // namespace gpulab
