// passed
#include <cstring>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int count = m * n;
  std::memset(c, 0, sizeof(float) * count);
#pragma omp parallel for reduction(+ : c[ : count])
  for (int l = 0; l < k; l++)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++) c[i * n + j] += a[i * k + l] * b[l * n + j];
}
