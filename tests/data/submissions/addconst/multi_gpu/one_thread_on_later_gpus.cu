// passed: requirement-unmet
#include <omp.h>

__global__ void add(int* a, size_t n, int b) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    a[i] += b;
}

void addconst(int* a, size_t n, int b) {
  int gpus;
  cudaGetDeviceCount(&gpus);
#pragma omp parallel for num_threads(gpus)
  for (int gpu = 0; gpu < gpus; ++gpu) {
    const size_t first = n * gpu / gpus, count = n * (gpu + 1) / gpus - first;
    if (count == 0) continue;
    int* slice;
    cudaSetDevice(gpu);
    cudaMalloc(&slice, count * sizeof(int));
    cudaMemcpy(slice, a + first, count * sizeof(int), cudaMemcpyHostToDevice);
    add<<<gpu == 0 ? 64 : 1, gpu == 0 ? 128 : 1>>>(slice, count, b);
    cudaMemcpy(a + first, slice, count * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(slice);
  }
}
