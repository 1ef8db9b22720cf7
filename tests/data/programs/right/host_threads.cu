#include <omp.h>

#include "../helpers.cuh"

__global__ void add(int* a, int b) { a[threadIdx.x] += b; }

int main() {
  int host[128] = {}, gpus = 0;
  cudaGetDeviceCount(&gpus);
#pragma omp parallel for num_threads(4)
  for (int t = 0; t < 4; ++t) {
    cudaSetDevice(t % gpus);
    int* a = counting<int>(32);
    add<<<1, 32, 0, cudaStreamPerThread>>>(a, t);
    cudaMemcpy(host + 32 * t, a, 128, cudaMemcpyDeviceToHost);
    cudaFree(a);
  }
  printf("%d %d %d\n", host[0], host[40], host[127]);
}
