#pragma once

#include <random>

#include "base/text.hpp"

namespace gpulab {

// Fewer than `most` of the pieces, in a row.
inline std::string random_text(std::mt19937& random, const Strings& pieces, unsigned most) {
  std::string text;
  for (unsigned count = random() % most; count > 0; --count)
    text += pieces[random() % pieces.size()];
  return text;
}

}  // namespace gpulab
