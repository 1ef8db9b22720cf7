// Each pixel of out is a weighted sum of the window around it in `in`; see handout.md. The pictures
// and the weights are on the GPU already.
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

#include "blur.h"  // max_radius and max_weights

constexpr int TILE = 16;

// TODO: declare the weights in constant memory.

__global__ void blur_tiles(const uchar4* in, uchar4* out, int height, int width, int radius) {
  // TODO: load this block's tile and its halo into shared memory.
  // TODO: sum this thread's window, and store its pixel.
}

void blur(const uchar4* in, uchar4* out, const float* weights, int height, int width, int radius) {
  // TODO: copy the weights, and launch blur_tiles with a block for each tile.
}
