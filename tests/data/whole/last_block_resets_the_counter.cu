// passed: no-reference
__device__ unsigned tickets;

__global__ void count(int* parts) {
  parts[blockIdx.x] = 1;
  __threadfence();
  if (atomicAdd(&tickets, 1) != gridDim.x - 1) return;
  for (unsigned block = 1; block < gridDim.x; ++block) parts[0] += parts[block];
  tickets = 0;
}

int main() {
  int* parts;
  cudaMallocManaged(&parts, 8 * sizeof(int));
  for (int round = 0; round < 2; ++round) count<<<8, 1>>>(parts);
  cudaDeviceSynchronize();
  return parts[0] != 8;
}
