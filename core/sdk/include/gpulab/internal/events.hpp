// How a watched module tells the runner what it does.
#pragma once

#include <gpulab/variant.hpp>

namespace gpulab_detail {

// `format` makes a JSON object.
template <class... Values>
void tell(const char* format, Values... values) {
  char event[400];
  std::snprintf(event, sizeof event, format, values...);
  gpulab_note("gpulab.event", event);
}

// A result that is right with no launch did not come from the GPU.
inline bool launches_are_suppressed() { return gpulab_param("gpulab.suppress", 0) != 0; }

}  // namespace gpulab_detail
