// passed
#include <omp.h>
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>
__global__ void add(int* a, size_t n, int b) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] += b;
}
void addconst(int* a, std::size_t n, int b) {
  int G;
  cudaGetDeviceCount(&G);
  size_t C = (n + 15) / 16;
#pragma omp parallel for num_threads(G) schedule(dynamic)
  for (size_t lo = 0; lo < n; lo += C) {
    int g = omp_get_thread_num();
    size_t m = std::min(C, n - lo);
    cudaSetDevice(g);
    int* d;
    cudaMalloc(&d, m * 4);
    cudaMemcpy(d, a + lo, m * 4, cudaMemcpyHostToDevice);
    add<<<(m + 127) / 128, 128>>>(d, m, b);
    cudaMemcpy(a + lo, d, m * 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
  }
}
