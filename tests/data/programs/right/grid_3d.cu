#include "../helpers.cuh"

__global__ void place(int* a) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  a[block * blockDim.x * blockDim.y * blockDim.z + thread] =
      blockIdx.x + 10 * blockIdx.y + 100 * blockIdx.z + 1000 * threadIdx.z + 7 * threadIdx.y;
}

int main() {
  int* a = counting<int>(24 * 60);
  place<<<dim3(2, 3, 4), dim3(5, 4, 3)>>>(a);
  print(a, 24 * 60);
}
