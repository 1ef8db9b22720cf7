// passed: sampled
__global__ void count(int* total) { ++*total; }

int main() {
  int* total;
  cudaMallocManaged(&total, sizeof(int));
  *total = 0;
  for (int round = 0; round < 20000; ++round) count<<<1, 1>>>(total);
  cudaDeviceSynchronize();
  return *total != 20000;
}
