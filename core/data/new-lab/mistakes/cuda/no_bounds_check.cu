__global__ void add_scaled(float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] += a * x[i];
}

void saxpy(float a, const float* x, float* y, int n) {
  add_scaled<<<(n + 255) / 256, 256>>>(a, x, y);
}
