// passed: no-reference
__global__ void take_all(int* megabytes) {
  for (int round = 0; round < 20; ++round) free(malloc(1 << 20));
  while (*megabytes < 100 && malloc(1 << 20)) ++*megabytes;
}

int main() {
  int* megabytes;
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
  cudaMallocManaged(&megabytes, sizeof(int));
  *megabytes = 0;
  take_all<<<1, 1>>>(megabytes);
  cudaDeviceSynchronize();
  return *megabytes < 10 || *megabytes > 16;
}
