// One pixel of the result, as the handout defines it.
#pragma once

#include <gpulab/cuda_types.h>  // uchar4, where there is no CUDA

#include <algorithm>
#include <cstddef>

inline uchar4 blurred(const uchar4* in, const float* weights, int height, int width, int radius,
                      int row, int column) {
  float red = 0, green = 0, blue = 0, alpha = 0;
  for (int y = row - radius; y <= row + radius; ++y) {
    const uchar4* line = in + std::ptrdiff_t{std::clamp(y, 0, height - 1)} * width;
    for (int x = column - radius; x <= column + radius; ++x) {
      const uchar4 pixel = line[std::clamp(x, 0, width - 1)];
      const float weight = *weights++;
      red += weight * pixel.x;
      green += weight * pixel.y;
      blue += weight * pixel.z;
      alpha += weight * pixel.w;
    }
  }
  const auto to_byte = [](float sum) {
    return static_cast<unsigned char>(std::min(sum + 0.5F, 255.0F));
  };
  return make_uchar4(to_byte(red), to_byte(green), to_byte(blue), to_byte(alpha));
}
