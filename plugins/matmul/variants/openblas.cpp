// A tuned library: the CPU time that a GPU has to beat.
#include <cblas.h>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  gpulab_note("kernel", openblas_get_corename());
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, c, n);
}
