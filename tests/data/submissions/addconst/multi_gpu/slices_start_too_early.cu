// failed: slices-overlap
#include <omp.h>
#include <cstddef>
__global__ void add(int* a, std::size_t n, int b) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] += b;
}
void addconst(int* a, std::size_t n, int b) {
  int gpus = 0;
  cudaGetDeviceCount(&gpus);
  for (int g = 0; g < gpus; g++) {
    size_t mine = n / gpus + (g < n % gpus ? 1 : 0);
    size_t start = g * mine;
    if (mine == 0) continue;
    cudaSetDevice(g);
    int* d;
    cudaMalloc(&d, mine * sizeof(int));
    cudaMemcpy(d, a + start, mine * sizeof(int), cudaMemcpyHostToDevice);
    add<<<(mine + 127) / 128, 128>>>(d, mine, b);
    cudaMemcpy(a + start, d, mine * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d);
  }
}
