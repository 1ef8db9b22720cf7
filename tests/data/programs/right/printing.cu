#include "../helpers.cuh"

__host__ __device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

__global__ void speak(const float* a) {
  if (threadIdx.x == 2 && blockIdx.x == 1)
    printf("%s %d of %u: %.2f %d\n", "thread", threadIdx.x, blockDim.x, a[3],
           factorial(threadIdx.x + 3));
}

int main() {
  speak<<<2, 4>>>(counting<float>(4));
  cudaDeviceSynchronize();
  printf("%d\n", factorial(4));
}
