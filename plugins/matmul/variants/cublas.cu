// cuBLAS is column-major, so it sees each of our matrices transposed. Asked for b times a, it
// leaves (a b) transposed, which read row by row is a b.
#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>

static void require(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  std::fprintf(stderr, "%s\n", cublasGetStatusString(status));
  std::exit(1);
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  static cublasHandle_t handle = nullptr;  // making one takes far longer than a product
  if (!handle) require(cublasCreate(&handle));
  const float one = 1, zero = 0;
  require(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
}
