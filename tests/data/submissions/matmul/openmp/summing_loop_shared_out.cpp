// failed: data-race
#include <cstring>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  std::memset(c, 0, sizeof(float) * m * n);
#pragma omp parallel for collapse(3)
  for (int i = 0; i < m; i++)
    for (int l = 0; l < k; l++)
      for (int j = 0; j < n; j++) c[i * n + j] += a[i * k + l] * b[l * n + j];
}
