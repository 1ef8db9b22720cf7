// z = x + y, on the GPU. x, y and z are in the host's memory.
#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  // TODO: find this thread's element, and add it.
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  // TODO: allocate three vectors on the GPU, and copy x and y there.
  // TODO: launch add with a thread for each element.
  // TODO: copy the result back into z, and free the GPU's vectors.
}
