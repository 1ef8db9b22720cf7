// The two inner loops are swapped, so that the innermost runs along rows of b and c. It uses all of
// each cache line, and the compiler can vectorize it.
#include <algorithm>
#include <cstddef>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  for (std::ptrdiff_t i = 0; i < m; ++i) {
    float* __restrict__ row = c + i * n;
    std::fill_n(row, n, 0.0F);
    for (std::ptrdiff_t l = 0; l < k; ++l) {
      const float factor = a[i * k + l];
      for (std::ptrdiff_t j = 0; j < n; ++j) row[j] += factor * b[l * n + j];
    }
  }
}
