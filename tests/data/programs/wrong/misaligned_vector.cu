// The emulator finds: misaligned
#include "../helpers.cuh"

__global__ void copy(const float4* from, float4* to) { to[threadIdx.x] = from[threadIdx.x]; }

int main() {
  copy<<<1, 4>>>((float4*)(counting<float>(20) + 1), (float4*)counting<float>(16));
  cudaDeviceSynchronize();
}
