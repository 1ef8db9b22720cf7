#include "../helpers.cuh"

__global__ void add(int* to, const int* from) { to[threadIdx.x] += from[threadIdx.x]; }

int main() {
  int *managed, *pinned, *mapped;
  static int registered[1024];
  cudaMallocManaged(&managed, 40);
  cudaMallocHost(&pinned, 40);
  for (int i = 0; i < 10; ++i) managed[i] = i, pinned[i] = 10 * i, registered[i] = 100 * i;
  SHOW(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
  SHOW(cudaHostGetDevicePointer(&mapped, registered, 0));
  add<<<1, 10>>>(managed, pinned);
  add<<<1, 10>>>(managed, mapped);
  cudaDeviceSynchronize();
  printf("%d\n", managed[9]);
  for (const void* pointer :
       {(void*)managed, (void*)pinned, (void*)counting<int>(1), (void*)&mapped}) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pointer);
    printf("%d ", attributes.type);
  }
  SHOW(cudaHostUnregister(registered));
  SHOW(cudaHostUnregister(registered));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaFree(managed));
}
