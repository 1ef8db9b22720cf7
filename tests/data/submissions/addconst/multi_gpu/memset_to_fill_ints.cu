// failed: filled-by-bytes
#include <cuda_runtime.h>
#include <cstddef>

__global__ void accumulate(int* sum, const int* a, std::size_t n) {
  const std::size_t i = blockIdx.x * std::size_t(blockDim.x) + threadIdx.x;
  if (i < n) sum[i] += a[i];
}

void addconst(int* a, std::size_t n, int b) {
  int gpus = 0;
  cudaGetDeviceCount(&gpus);
#pragma omp parallel for num_threads(gpus)
  for (int g = 0; g < gpus; g++) {
    const std::size_t from = n * g / gpus, len = n * (g + 1) / gpus - from;
    if (len == 0) continue;
    cudaSetDevice(g);
    int *in, *sum;
    cudaMalloc(&in, len * sizeof(int));
    cudaMalloc(&sum, len * sizeof(int));
    cudaMemcpy(in, a + from, len * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(sum, b, len * sizeof(int));
    accumulate<<<(len + 127) / 128, 128>>>(sum, in, len);
    cudaMemcpy(a + from, sum, len * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(sum);
  }
}
