// passed
#include <omp.h>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  int i, j, l, threads = 0, rows = 0, done = 0, last = 0;
  float sum;
#pragma omp parallel private(sum)
  {
    if (omp_get_thread_num() == 0) threads = omp_get_num_threads();
#pragma omp for private(j, l) reduction(+ : rows)
    for (i = 0; i < m; i++) {
      for (j = 0; j < n; j++) {
        sum = 0;
        for (l = 0; l < k; l++) sum += a[i * k + l] * b[l * n + j];
        c[i * n + j] = sum;
      }
      rows++;
#pragma omp atomic
      done++;
#pragma omp critical
      last = i;
    }
  }
  gpulab_note("work", threads + rows + done + last);
}
