// out[j][i] = in[i][j]. in has `rows` rows of `columns` floats, and out the other way round. Both
// are stored row by row, and are on the GPU already.
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

constexpr int TILE = 32;

__global__ void turn(const float* in, float* out, int rows, int columns) {
  // TODO: load a tile of in into shared memory, row by row.
  // TODO: store it to its place in out, row by row again.
}

void transpose(const float* in, float* out, int rows, int columns) {
  // TODO: launch turn, with a block for each tile.
}
