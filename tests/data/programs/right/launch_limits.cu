#include "../helpers.cuh"

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}

int main() {
  nothing<<<0, 1>>>();
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  for (const dim3 block :
       {dim3(0), dim3(1024), dim3(1025), dim3(32, 33), dim3(1, 1, 64), dim3(1, 1, 65)}) {
    nothing<<<1, block>>>();
    SHOW(cudaGetLastError());
  }
  nothing<<<dim3(1, 65536), 1>>>();
  SHOW(cudaGetLastError());
  nothing<<<1, 1, 50000>>>();
  SHOW(cudaGetLastError());
  SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000));
  nothing<<<1, 1, 50000>>>();
  SHOW(cudaGetLastError());
  bounded<<<1, 128>>>();
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
}
