// Each core takes one stretch of the loop. The speedup ends where the memory's bandwidth does.
#include <cstddef>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < n; ++i) z[i] = x[i] + y[i];
}
