#include "../helpers.cuh"

int main() {
  int device = -1, value = 0;
  cudaDeviceProp p;
  size_t free_bytes, total;
  SHOW(cudaGetDevice(&device));
  SHOW(cudaGetDeviceProperties(&p, device));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimY, device));
  SHOW(cudaMemGetInfo(&free_bytes, &total));
  printf("%d %d %d %d %d %zu %zu %d\n", device, value, p.warpSize, p.maxThreadsPerBlock,
         p.maxThreadsDim[2], p.sharedMemPerBlock, p.totalConstMem, free_bytes <= total);
}
