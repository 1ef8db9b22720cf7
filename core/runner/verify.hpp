// Is what a variant left in the buffers right?
#pragma once

#include <cmath>

#include "results/results.hpp"
#include "runner/workload.hpp"

namespace gpulab {

// False for NaN. Integers are compared as integers, since a double cannot hold every one.
template <class T>
bool agrees(T got, ExpectedType<T> expected, double allowed) {
  const auto value = static_cast<ExpectedType<T>>(got);
  return value == expected || (allowed > 0 && std::abs(static_cast<double>(value) -
                                                       static_cast<double>(expected)) <= allowed);
}

struct Verdict {
  std::string fault;  // empty if all is right
  Deviation deviation;
};

// After `refill` and a call: the guard zones, the inputs and every output.
Verdict verify_whole(const Workload& workload);
// After `vary` and a call: the outputs that it returned.
std::string verify_ranges(const Workload& workload, const std::vector<Range>& ranges);

// A value of a buffer, with the digits that tell it from its neighbours.
std::string format_element(Element element, double value);

}  // namespace gpulab
