// What `doctor` finds, on this machine or on a host.
#pragma once

#include "runner/diagnosis.hpp"

namespace gpulab {

struct Checkup {
  Machine machine;
  std::vector<Ability> abilities;
};

// With `peaks`, it measures those again.
Checkup check_up(bool peaks);
void to_json(Json& json, const Checkup& checkup);

}  // namespace gpulab
