// The emulator finds: global-race
#include <curand_kernel.h>

#include "../helpers.cuh"

__global__ void seed(curandState* state) { curand_init(1, 0, 0, state); }
__global__ void draw(curandState* state, float* out) { out[threadIdx.x] = curand_uniform(state); }

int main() {
  curandState* state = nullptr;
  cudaMalloc(&state, sizeof *state);
  seed<<<1, 1>>>(state);
  draw<<<1, 64>>>(state, counting<float>(64));
  SHOW(cudaDeviceSynchronize());
}
