// The emulator finds: uncoalesced bank-conflict
#include "../helpers.cuh"

__global__ void gather(const float* a, float* out) {
  __shared__ float s[32][32];
  s[threadIdx.x][0] = a[threadIdx.x * 32];
  __syncthreads();
  out[threadIdx.x] = s[0][0];
}

int main() {
  gather<<<1, 32>>>(counting<float>(1024), counting<float>(32));
  cudaDeviceSynchronize();
}
