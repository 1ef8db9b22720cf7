// A pixel's four bytes as floats, and back.
#pragma once

#include <cstddef>
#include <gpulab/cuda_check.hpp>

#include "blur.h"

// Outside the picture, the nearest pixel of its edge.
__device__ inline float4 colour_at(const uchar4* in, int height, int width, int row, int column) {
  const uchar4 pixel = in[min(max(row, 0), height - 1) * width + min(max(column, 0), width - 1)];
  return make_float4(pixel.x, pixel.y, pixel.z, pixel.w);
}

__device__ inline void add_weighted(float4& sum, float weight, float4 colour) {
  sum.x += weight * colour.x;
  sum.y += weight * colour.y;
  sum.z += weight * colour.z;
  sum.w += weight * colour.w;
}

// One instruction rounds and clamps, which CUDA C++ has no function for.
__device__ inline unsigned char to_byte(float sum) {
  unsigned byte = 0;
  asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(byte) : "f"(sum));
  return byte;
}

__device__ inline uchar4 to_pixel(float4 sum) {
  return make_uchar4(to_byte(sum.x), to_byte(sum.y), to_byte(sum.z), to_byte(sum.w));
}
