// passed
#include <cstddef>
#include <cstdlib>
struct Rec {
  double a, b;
  int id;
};
__global__ void add(const Rec* r, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)256 + threadIdx.x;
  if (i < n) {
    Rec t = r[i];
    z[t.id] = t.a + t.b;
  }
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  Rec* h = new Rec[n];
  for (size_t i = 0; i < n; i++) {
    h[i].a = x[i];
    h[i].b = y[i];
    h[i].id = i;
  }
  Rec* d;
  double* dz;
  cudaMalloc(&d, n * sizeof(Rec));
  cudaMalloc(&dz, n * 8);
  cudaMemcpy(d, h, n * sizeof(Rec), cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(d, dz, n);
  cudaMemcpy(z, dz, n * 8, cudaMemcpyDeviceToHost);
  cudaFree(d);
  cudaFree(dz);
  delete[] h;
}
