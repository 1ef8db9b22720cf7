// The emulator finds: out-of-bounds
#include "../helpers.cuh"

int main() {
  int host[64];
  SHOW(cudaMemcpy(host, counting<int>(32), sizeof host, cudaMemcpyDeviceToHost));
}
