// passed
#include <omp.h>
#include <cstddef>

void vecadd(const double* x, const double* y, double* z, size_t n) {
#pragma omp parallel for
  for (size_t i = 0; i < n; ++i) z[i] = x[i] + y[i];
}
