// The definition, on one core. The inner loop walks down a column of b, and so misses the cache at
// every step. That is worst if n is a power of two: the column then falls in few sets of the cache.
#include <cstddef>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  for (std::ptrdiff_t i = 0; i < m; ++i) {
    for (std::ptrdiff_t j = 0; j < n; ++j) {
      float sum = 0;
      for (std::ptrdiff_t l = 0; l < k; ++l) sum += a[i * k + l] * b[l * n + j];
      c[i * n + j] = sum;
    }
  }
}
