__global__ void count(const unsigned char* values, unsigned* counts, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) ++counts[values[i]];
}

void histogram(const unsigned char* values, unsigned* counts, int n) {
  count<<<n / 256 + 1, 256>>>(values, counts, n);
}
