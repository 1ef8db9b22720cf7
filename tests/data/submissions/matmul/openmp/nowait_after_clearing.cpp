// failed: data-race
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int e = 0; e < m * n; e++) c[e] = 0.0f;

#pragma omp for schedule(dynamic)
    for (int i = 0; i < m; i++)
      for (int l = 0; l < k; l++)
        for (int j = 0; j < n; j++) c[i * n + j] += a[i * k + l] * b[l * n + j];
  }
}
