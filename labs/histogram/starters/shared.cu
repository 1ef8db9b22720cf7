// bins[v] = how many of the n bytes at x are v. Both arrays are on the GPU already, and the 256
// bins start as zeros.
#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

constexpr int BINS = 256;

__global__ void count(const unsigned char* x, unsigned* bins, std::size_t n) {
  // TODO: clear this block's own bins in shared memory.
  // TODO: count this block's share of the bytes into them.
  // TODO: add them to bins.
}

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
  // TODO: launch count.
}
