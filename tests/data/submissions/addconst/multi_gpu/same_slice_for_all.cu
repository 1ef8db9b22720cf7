// failed: wrong-slice
#include <vector>

__global__ void add(int* a, size_t n, int b) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) a[i] += b;
}

// One host thread starts every GPU, and then collects.
void addconst(int* a, size_t n, int b) {
  int gpus;
  cudaGetDeviceCount(&gpus);
  const size_t slice = (n + gpus - 1) / gpus;
  std::vector<int*> parts;
  for (size_t at = 0; at < n; at += slice) {
    const size_t count = min(slice, n - at);
    cudaSetDevice(at / slice);
    cudaMalloc(&parts.emplace_back(), count * sizeof(int));
    cudaMemcpyAsync(parts.back(), a, count * sizeof(int), cudaMemcpyHostToDevice);
    add<<<(count + 127) / 128, 128>>>(parts.back(), count, b);
  }
  for (size_t at = 0; at < n; at += slice) {
    cudaMemcpy(a + at, parts[at / slice], min(slice, n - at) * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(parts[at / slice]);
  }
}
