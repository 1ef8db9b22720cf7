// passed
#include <stdlib.h>

void vecadd(const double* restrict x, const double* restrict y, double* restrict z, size_t n) {
  double* new = malloc(n * sizeof *new);
#pragma omp parallel for
  for (size_t i = 0; i < n; ++i) {
    new[i] = x[i] + y[i];
    z[i] = new[i];
  }
  free(new);
}
