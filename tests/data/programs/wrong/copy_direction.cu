// The emulator finds: copy-direction
#include "../helpers.cuh"

int main() {
  int host[32] = {}, *a = counting<int>(32);
  SHOW(cudaMemcpy(host, a, sizeof host, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(a, host, sizeof host, cudaMemcpyDeviceToHost));
}
