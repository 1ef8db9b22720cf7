#include <omp.h>

#include <cstddef>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
#pragma omp parallel
  {
    const std::size_t share = n / omp_get_num_threads(), begin = share * omp_get_thread_num();
    for (std::size_t i = begin; i < begin + share; ++i) z[i] = x[i] + y[i];
  }
}
