// c = a * b, through tiles in shared memory. a is m by k, b is k by n and c is m by n, each stored
// row by row. All three are on the GPU already.
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

#ifndef TILE
#define TILE 16  // run.yaml can set it
#endif

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: declare a tile of a and a tile of b in shared memory.
  // TODO: step along k. In each step, load the tiles together, then add this thread's part of the
  // product.
  // TODO: write this thread's element of c.
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: launch multiply, with a block of TILE by TILE threads for each tile of c.
}
