// failed: same-elements
// nothing has written
__global__ void fill(float* values) { values[threadIdx.x] = 1; }

int main() {
  float *values, on_host[4096];
  cudaMalloc(&values, sizeof on_host);
  fill<<<64, 64>>>(values);
  cudaMemcpy(on_host, values, sizeof on_host, cudaMemcpyDeviceToHost);
}
