// passed
int destroyed = 0;
struct Span {
  std::size_t n;
  ~Span() { ++destroyed; }
};
// NOLINTNEXTLINE(performance-unnecessary-value-param): a kernel's arguments are copies
__global__ void add(Span span, const double* x, const double* y, double* z) {
  const std::size_t i = blockIdx.x * 64 + threadIdx.x;
  if (i < span.n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double* d;
  cudaMalloc(&d, 24 * n);
  cudaMemcpy(d, x, 8 * n, cudaMemcpyHostToDevice);
  cudaMemcpy(d + n, y, 8 * n, cudaMemcpyHostToDevice);
  add<<<(n + 63) / 64, 64>>>(Span{n}, d, d + n, d + 2 * n);
  cudaMemcpy(z, d + 2 * n, 8 * n, cudaMemcpyDeviceToHost);
  cudaFree(d);
}
