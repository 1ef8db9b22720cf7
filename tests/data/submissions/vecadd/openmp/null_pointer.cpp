// failed: crash
#include <cstddef>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double* volatile sums = nullptr;
#pragma omp parallel for
  for (std::size_t i = 0; i < n; ++i) sums[i] = x[i] + y[i];
}
