// The same loops as in reordered.cpp, and the cores share the rows.
#include <algorithm>
#include <cstddef>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
#pragma omp parallel for schedule(static)
  for (std::ptrdiff_t i = 0; i < m; ++i) {
    float* __restrict__ row = c + i * n;
    std::fill_n(row, n, 0.0F);
    for (std::ptrdiff_t l = 0; l < k; ++l) {
      const float factor = a[i * k + l];
      for (std::ptrdiff_t j = 0; j < n; ++j) row[j] += factor * b[l * n + j];
    }
  }
}
