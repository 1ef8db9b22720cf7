// The emulator finds: bad-free
#include "../helpers.cuh"

int main() {
  int* a = counting<int>(32);
  SHOW(cudaFree(a));
  SHOW(cudaFree(a));
}
