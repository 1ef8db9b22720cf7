#include "../helpers.cuh"

__constant__ int weights[3];
__constant__ int offset = 100;
__device__ int calls;
__managed__ int last;

__global__ void blur(const int* in, int* out) {
  const int i = threadIdx.x;
  out[i] = offset + weights[0] * in[i] + weights[1] * in[i + 1] + weights[2] * in[i + 2];
  atomicAdd(&calls, 1);
  if (i == 39) last = out[i];
}

int main() {
  const int host[] = {1, 2, 3};
  SHOW(cudaMemcpyToSymbol(weights, host, sizeof host));
  int *out = counting<int>(40), count = 0;
  blur<<<1, 40>>>(counting<int>(42), out);
  SHOW(cudaMemcpyFromSymbol(&count, calls, sizeof count));
  SHOW(cudaMemcpyToSymbol(count, host, sizeof count));
  printf("%d %d\n", count, last);
  print(out, 40);
}
