// passed: unwritten
// byte 252
__global__ void fill(float* values) { values[threadIdx.x] = 1; }

int main() {
  float *values, on_host[64];
  cudaMalloc(&values, sizeof on_host);
  fill<<<1, 63>>>(values);
  cudaMemcpy(on_host, values, sizeof on_host, cudaMemcpyDeviceToHost);
}
