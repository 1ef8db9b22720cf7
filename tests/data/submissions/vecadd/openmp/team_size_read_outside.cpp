// failed: out-of-bounds
#include <omp.h>
#include <cstddef>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t team = omp_get_num_threads();
#pragma omp parallel
  {
    const std::size_t me = omp_get_thread_num();
    const std::size_t from = n * me / team, to = n * (me + 1) / team;
    for (std::size_t i = from; i < to; i++) z[i] = x[i] + y[i];
  }
}
