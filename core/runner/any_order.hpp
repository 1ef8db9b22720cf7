#pragma once

#include "runner/workload.hpp"

namespace gpulab {

// What is wrong with the first `length` elements of an output whose order is free, or "".
std::string fault_in_any_order(const Workload& workload, std::size_t buffer, std::size_t length);

}  // namespace gpulab
