// passed
#include <algorithm>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
#pragma omp parallel default(none) shared(a, b, c, m, n, k)
  {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < m; i++) std::fill_n(c + i * n, n, 0.0f);

#pragma omp for schedule(static) nowait
    for (int i = 0; i < m; i++)
      for (int l = 0; l < k; l++) {
        const float s = a[i * k + l];
#pragma omp simd
        for (int j = 0; j < n; j++) c[i * n + j] += s * b[l * n + j];
      }
  }
}
