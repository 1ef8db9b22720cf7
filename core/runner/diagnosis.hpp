#pragma once

#include <vector>

#include "toolchain/recipe.hpp"

namespace gpulab {

// Something that gpulab can do, and whether it can here.
struct Ability {
  std::string name, detail;
  Obstacle obstacle;
};

// Finds out by trying: it compiles an empty variant, and loads it.
Ability try_backend(std::string name, Backend backend, Purpose purpose, const Machine& machine,
                    const Confine& confine = {});
// The same for each back end, and what else a student needs.
std::vector<Ability> diagnose(const Machine& machine);

// What keeps gpulab-gui from starting here.
Obstacle graphics_obstacle();

}  // namespace gpulab
