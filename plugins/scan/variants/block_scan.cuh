// A scan of one value from each thread of a block: by doubling within each warp, and then over the
// warps' totals.
#pragma once

#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int warp = 32, block = 256;
constexpr unsigned all_lanes = 0xffffffff;

// The sum of this lane's value and of those before it.
__device__ inline int warp_inclusive_scan(int value) {
  for (int distance = 1; distance < warp; distance *= 2) {
    const int earlier = __shfl_up_sync(all_lanes, value, distance);
    if (threadIdx.x % warp >= distance) value += earlier;
  }
  return value;
}

struct WarpStart {
  int before;  // the sum of the block's earlier warps
  int total;   // of the block
};

// Each warp gives its total in its last lane.
__device__ inline WarpStart scan_warps(int total) {
  __shared__ int totals[block / warp];
  if (threadIdx.x % warp == warp - 1) totals[threadIdx.x / warp] = total;
  __syncthreads();
  WarpStart start{0, 0};
  for (int other = 0; other < block / warp; ++other) {
    if (other == threadIdx.x / warp) start.before = start.total;
    start.total += totals[other];
  }
  return start;
}
