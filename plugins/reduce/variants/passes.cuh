// Blocks cannot wait for each other, but one launch does wait for the last. So each launch leaves a
// sum for each block, and the next adds those, until one is left.
#pragma once

#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int block = 256;

using Pass = void (*)(const float* values, float* sums, std::size_t count);

inline float sum_in_passes(Pass pass, std::size_t values_for_a_block, const float* x,
                           std::size_t n) {
  const auto blocks_for = [=](std::size_t count) {
    return (count + values_for_a_block - 1) / values_for_a_block;
  };
  // Each pass starts on a multiple of 16 bytes, and all later ones fit in as much as the first.
  const auto room_for = [](std::size_t count) { return (count + 3) / 4 * 4; };
  float* space = nullptr;
  CUDA_CHECK(cudaMalloc(&space, (2 * room_for(blocks_for(n)) + 16) * sizeof(float)));
  const float* values = x;
  float* sums = space;
  do {
    pass<<<blocks_for(n), block>>>(values, sums, n);
    CUDA_CHECK(cudaGetLastError());
    n = blocks_for(n);
    values = sums;
    sums += room_for(n);
  } while (n > 1);
  float sum = 0;
  CUDA_CHECK(cudaMemcpy(&sum, values, sizeof sum, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(space));
  return sum;
}
