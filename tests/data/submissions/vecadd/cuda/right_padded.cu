// passed: uninitialized-read
#include <initializer_list>

__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  const size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  for (double** buffer : {&dx, &dy, &dz})
    cudaMalloc(buffer, (n + 127) / 128 * 128 * sizeof(double));
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 127) / 128, 128>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx), cudaFree(dy), cudaFree(dz);
}
