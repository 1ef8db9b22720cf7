// failed: wrong-device
#include <omp.h>
#include <cstddef>
#include <gpulab/cuda_check.hpp>
__constant__ int c_b;
__global__ void add(int* a, std::size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] += c_b;
}
void addconst(int* a, std::size_t n, int b) {
  int count;
  CUDA_CHECK(cudaGetDeviceCount(&count));
  CUDA_CHECK(cudaMemcpyToSymbol(c_b, &b, sizeof(int)));
#pragma omp parallel num_threads(count)
  {
    int t = omp_get_thread_num(), T = omp_get_num_threads();
    size_t lo = n * t / T, len = n * (t + 1) / T - lo;
    if (len) {
      CUDA_CHECK(cudaSetDevice(t));
      int* d;
      CUDA_CHECK(cudaMalloc(&d, len * sizeof(int)));
      CUDA_CHECK(cudaMemcpy(d, a + lo, len * sizeof(int), cudaMemcpyHostToDevice));
      add<<<(len + 127) / 128, 128>>>(d, len);
      CUDA_CHECK(cudaMemcpy(a + lo, d, len * sizeof(int), cudaMemcpyDeviceToHost));
      CUDA_CHECK(cudaFree(d));
    }
  }
}
