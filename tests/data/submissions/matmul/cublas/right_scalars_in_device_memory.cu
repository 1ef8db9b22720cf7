// passed
#include <cublas_v2.h>
#include <cuda_runtime.h>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const float scalars[2] = {1.0f, 0.0f};
  float* d;
  cudaMalloc(&d, sizeof scalars);
  cudaMemcpy(d, scalars, sizeof scalars, cudaMemcpyHostToDevice);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, d, b, n, a, k, d + 1, c, n);
  cublasDestroy(handle);
  cudaFree(d);
}
