// passed: no-reference
__global__ void finish(volatile int* done) { *done = 1; }

int main() {
  int* memory;
  cudaHostAlloc(&memory, sizeof(int), cudaHostAllocMapped);
  volatile int* done = memory;
  *done = 0;
  finish<<<1, 1>>>(done);
  while (*done == 0) {
  }
  cudaDeviceSynchronize();
}
