// Outputs that are pictures in colour.
#pragma once

#include <optional>

#include "plugin/image_file.hpp"
#include "plugin/problem.hpp"

namespace gpulab {

// Rows of pixels, each of red, green, blue and maybe alpha: a struct of those, or the last axis.
struct ColourLayout {
  std::size_t height, width, channels;

  std::size_t numbers() const { return height * width * channels; }
};

std::optional<ColourLayout> colour_layout(const Problem& problem, std::size_t buffer);

// Gives each of an output's numbers, counted through its elements and their fields.
using NumberAt = std::function<double(std::size_t)>;

// How numbers become bytes: from 0 to 1 for fractions and 0 to 255 for others, if they all fit.
// Else from the least to the greatest.
class ColourScale {
 public:
  ColourScale(const ColourLayout& layout, bool is_floating, const NumberAt& number);
  Picture picture_of(const NumberAt& number) const;

 private:
  ColourLayout layout_;
  double low_ = 0, high_ = 1;
  bool has_alpha_ = false;
};

}  // namespace gpulab
