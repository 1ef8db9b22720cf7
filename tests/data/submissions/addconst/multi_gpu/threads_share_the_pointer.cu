// failed: data-race
#include <cuda_runtime.h>
#include <omp.h>

__global__ void add(int* a, size_t n, int b) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) a[i] += b;
}

void addconst(int* a, size_t n, int b) {
  int gpus = 0;
  int* d;
  cudaGetDeviceCount(&gpus);
#pragma omp parallel num_threads(gpus)
  {
    int t = omp_get_thread_num(), threads = omp_get_num_threads();
    size_t begin = n * t / threads, count = n * (t + 1) / threads - begin;
    if (count > 0) {
      cudaSetDevice(t);
      cudaMalloc(&d, count * sizeof(int));
      cudaMemcpy(d, a + begin, count * sizeof(int), cudaMemcpyHostToDevice);
      add<<<(count + 127) / 128, 128>>>(d, count, b);
      cudaMemcpy(a + begin, d, count * sizeof(int), cudaMemcpyDeviceToHost);
      cudaFree(d);
    }
  }
}
