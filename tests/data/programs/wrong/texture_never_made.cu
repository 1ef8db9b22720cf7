// The emulator finds: null-pointer
#include "../helpers.cuh"

__global__ void fetch(cudaTextureObject_t texture, float* out) {
  out[0] = tex1Dfetch<float>(texture, 0);
}

int main() {
  fetch<<<1, 1>>>(0, counting<float>(1));
  SHOW(cudaDeviceSynchronize());
}
