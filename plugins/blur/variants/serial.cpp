// Each pixel is a weighted sum of the window around it.
#include "pixel.hpp"

void blur(const uchar4* in, uchar4* out, const float* weights, int height, int width, int radius) {
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column)
      out[std::ptrdiff_t{row} * width + column] =
          blurred(in, weights, height, width, radius, row, column);
  }
}
