#include "../helpers.cuh"

__global__ void sum(int* a) {
  __shared__ int s[64];
  const int t = threadIdx.x;
  s[t] = a[t];
  __syncthreads();
  if (t >= 32) return;
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) s[t] += s[t + half];
    __syncwarp();
  }
  a[t] = s[0];
}

int main() {
  int* a = counting<int>(64);
  sum<<<1, 64>>>(a);
  print(a, 64);
}
