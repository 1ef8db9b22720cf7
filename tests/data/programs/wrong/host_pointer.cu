// The emulator finds: host-pointer
#include "../helpers.cuh"

__global__ void fill(int* a) { a[threadIdx.x] = 1; }

int main() {
  std::vector<int> host(32);
  fill<<<1, 32>>>(host.data());
  cudaDeviceSynchronize();
}
