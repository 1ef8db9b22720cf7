// Is what a variant left in the buffers right?
#pragma once

#include "results/results.hpp"
#include "runner/workload.hpp"

namespace gpulab {

struct Verdict {
  std::string fault;  // empty if all is right
  Deviation deviation;
};

// After `refill` and a call: the guard zones, the inputs and every output.
Verdict verify_whole(const Workload& workload);
// After `vary` and a call: the outputs that it returned.
std::string verify_ranges(const Workload& workload, const std::vector<Range>& ranges);

// The outputs, with those first that say how long another is.
std::vector<std::size_t> outputs_in_order(const Problem& problem);

// A value of a buffer, with the digits that tell it from its neighbours.
std::string format_element(Element element, double value);

}  // namespace gpulab
