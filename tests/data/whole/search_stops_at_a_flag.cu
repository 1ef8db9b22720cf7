// passed: global-race
// ends a search early
__global__ void search(const int* keys, int count, int wanted, volatile int* found) {
  for (int i = threadIdx.x; i < count && *found == 0; i += blockDim.x) {
    if (keys[i] == wanted) *found = i;
  }
}

int main() {
  int *keys, *found;
  cudaMallocManaged(&keys, 1000 * sizeof(int));
  cudaMallocManaged(&found, sizeof(int));
  for (int i = 0; i < 1000; ++i) keys[i] = i;
  *found = 0;
  search<<<1, 64>>>(keys, 1000, 500, found);
  cudaDeviceSynchronize();
  return *found != 500;
}
