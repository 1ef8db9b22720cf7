// Each value gets a place, but in the order in which the threads happen to come.
__global__ void keep(const int* x, int* kept, int* count, size_t n) {
  size_t i = blockIdx.x * 256 + threadIdx.x;
  if (i < n && x[i] > 0) kept[atomicAdd(count, 1)] = x[i];
}

size_t compact(const int* x, int* kept, size_t n) {
  int *counter, count;
  cudaMalloc(&counter, sizeof(int));
  cudaMemset(counter, 0, sizeof(int));
  keep<<<(n + 255) / 256, 256>>>(x, kept, counter, n);
  cudaMemcpy(&count, counter, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(counter);
  return count;
}
