// failed: uninitialized-read
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  float sum = 0.0f;
#pragma omp parallel for private(sum)
  for (int i = 0; i < m; i++) {
    for (int j = 0; j < n; j++) {
      for (int l = 0; l < k; l++) sum += a[i * k + l] * b[l * n + j];
      c[i * n + j] = sum;
      sum = 0.0f;
    }
  }
}
