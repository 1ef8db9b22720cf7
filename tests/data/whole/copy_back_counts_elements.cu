// passed: elements-for-bytes
// only 256 bytes of the 1024 bytes
__global__ void fill(float* values) { values[threadIdx.x] = 1; }

int main() {
  const int n = 256;
  float *values, *on_host = (float*)calloc(n, sizeof(float)), sum = 0;
  cudaMalloc(&values, n * sizeof(float));
  fill<<<1, n>>>(values);
  cudaMemcpy(on_host, values, n, cudaMemcpyDeviceToHost);
  for (int i = 0; i < n; ++i) sum += on_host[i];
  printf("%g\n", sum);
}
