#include "../helpers.cuh"

int main() {
  int* a = nullptr;
  cudaDeviceProp properties;
  cudaEvent_t event;
  float milliseconds;
  SHOW(cudaMalloc(&a, size_t(1) << 50));
  SHOW(cudaMalloc(&a, 0));
  SHOW(cudaFree(nullptr));
  SHOW(cudaSetDevice(99));
  SHOW(cudaGetDeviceProperties(&properties, -1));
  SHOW(cudaMemcpy(nullptr, &a, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(counting<int>(1), &a, 4, cudaMemcpyKind(7)));
  SHOW(cudaMemset(&a, 0, 4));
  SHOW(cudaEventCreate(&event));
  SHOW(cudaEventElapsedTime(&milliseconds, event, event));
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaGetLastError());
  for (const int code : {0, 1, 2, 9, 101, 400, 700, 716})
    puts(cudaGetErrorString(cudaError_t(code)));
}
