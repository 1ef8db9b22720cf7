// passed: no-reference
__global__ void fill(float* values) { values[threadIdx.x] = 1; }

int main() {
  const int n = 256;
  float *values, *on_host = (float*)calloc(n, sizeof(float)), sum = 0;
  cudaMalloc(&values, n * sizeof(float));
  fill<<<1, n>>>(values);
  for (int first = 0; first < n; first += n / 4) {
    cudaMemcpy(on_host + first, values + first, n / 4 * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = first; i < first + n / 4; ++i) sum += on_host[i];
  }
  return sum != n;
}
