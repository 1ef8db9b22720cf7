// passed: unwritten
// 30 of the 40 places
__global__ void fill(float* rows) { rows[threadIdx.y * blockDim.x + threadIdx.x] = 1; }

int main() {
  float *rows, on_host[4][10];
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, sizeof on_host[0], 4);
  fill<<<1, dim3(10, 4)>>>(rows);
  cudaMemcpy2D(on_host, sizeof on_host[0], rows, pitch, sizeof on_host[0], 4,
               cudaMemcpyDeviceToHost);
}
