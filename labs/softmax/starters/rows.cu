// y[i][j] = exp(x[i][j]) / the sum of exp(x[i][k]) over row i. Both are stored row by row, and are
// on the GPU already.
#include <cuda_fp16.h>  // __half, __half2float and __float2half

#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

constexpr int BLOCK = 256;

__global__ void normalize(const __half* x, __half* y, int columns) {
  // TODO: find the maximum of this block's row.
  // TODO: add up the exponentials of its values less that maximum.
  // TODO: store the quotients.
}

void softmax(const __half* x, __half* y, int rows, int columns) {
  // TODO: launch normalize, with a block for each row.
}
