// c = a * b, by cuBLAS. a is m by k, b is k by n and c is m by n, each stored row by row. All three
// are on the GPU already.
#include <cublas_v2.h>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  // Making a handle takes far longer than a small product, so it is kept.
  static cublasHandle_t handle = nullptr;
  if (!handle) cublasCreate(&handle);

  // TODO: call cublasSgemm.
}
