// What the programs share.
#pragma once

#include <cstdio>
#include <vector>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

// On the GPU, holding 0, 1, 2 and so on.
template <class T>
T* counting(int n) {
  std::vector<T> host(n);
  for (int i = 0; i < n; ++i) host[i] = T(i);
  T* device = nullptr;
  cudaMalloc(&device, n * sizeof(T));
  cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

// The first few values, and a sum that depends on the place of every one.
template <class T>
void print(const T* device, int n) {
  std::vector<T> host(n);
  const cudaError_t error = cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
  double sum = 0;
  for (int i = 0; i < n; ++i) sum += double(host[i]) * (i % 97 + 1);
  for (int i = 0; i < n && i < 24; ++i) printf("%.10g ", double(host[i]));
  printf("| %.15g %s\n", sum, cudaGetErrorName(error));
}
