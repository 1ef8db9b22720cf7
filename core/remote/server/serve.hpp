#pragma once

#include "remote/server/terms.hpp"

namespace gpulab::remote {

// Does one job for whoever is on standard input and output. Errors go to them.
void serve(const Terms& terms);

}  // namespace gpulab::remote
