// A thread loads two doubles at once. With twice the bytes in flight for each thread, the memory is
// never left idle.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

__global__ void add_pairs(const double* __restrict__ x, const double* __restrict__ y,
                          double* __restrict__ z, std::size_t n) {
  const std::size_t i = 2 * (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (i + 1 < n) {
    const double2 a = *reinterpret_cast<const double2*>(x + i),
                  b = *reinterpret_cast<const double2*>(y + i);
    *reinterpret_cast<double2*>(z + i) = make_double2(a.x + b.x, a.y + b.y);
  } else if (i < n) {
    z[i] = x[i] + y[i];
  }
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const unsigned block = gpulab_param("block", 256U);
  const std::size_t pairs = (n + 1) / 2;
  add_pairs<<<(pairs + block - 1) / block, block>>>(x, y, z, n);
  CUDA_CHECK(cudaGetLastError());
}
