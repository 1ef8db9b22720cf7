// The same pixels from a kernel written by hand: what the OpenACC compiler's kernel is measured
// against.
#include <gpulab/cuda_check.hpp>

#include "pixel.hpp"

// A block takes a row. Most pixels escape at once, so a thread for each would spend more on
// starting than on working.
__global__ void draw(int* image, int n, float h, float c_re, float c_im, int max_iter) {
  const int i = static_cast<int>(blockIdx.x), stride = static_cast<int>(blockDim.x);
  for (int j = static_cast<int>(threadIdx.x); j < n; j += stride)
    image[i * n + j] = pixel(i, j, h, c_re, c_im, max_iter);
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  draw<<<n, 128>>>(image, n, 4.0F / static_cast<float>(n), c_re, c_im, max_iter);
  CUDA_CHECK(cudaGetLastError());
}
