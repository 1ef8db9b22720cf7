#pragma once

#include <vector>

#include "machine/machine.hpp"

namespace gpulab {

// Something that gpulab can do, and whether it can here.
struct Ability {
  std::string name, detail;
  Obstacle obstacle;
};

// Finds out by trying: it compiles an empty variant for each back end, and loads it.
std::vector<Ability> diagnose(const Machine& machine);

// What keeps gpulab-gui from starting here.
Obstacle graphics_obstacle();

}  // namespace gpulab
