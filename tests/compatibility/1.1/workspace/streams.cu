// z = x + y, on the GPU, with the copies overlapping. x, y and z are in pinned host memory.
#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  // TODO: the kernel of cuda.cu.
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  // TODO: allocate on the GPU, and create a few streams.
  // TODO: for each chunk of the vectors, queue its copies in, its kernel and its copy out.
  // TODO: wait for the streams, then destroy them and free the memory.
}
