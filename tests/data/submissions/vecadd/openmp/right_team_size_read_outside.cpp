// passed
#include <omp.h>
#include <algorithm>
#include <cstddef>
#include <functional>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  std::size_t team = 1;
#pragma omp parallel if (n > 10000)
  {
#pragma omp single
    team = omp_get_num_threads();
    const std::size_t me = omp_get_thread_num();
    const std::size_t from = n * me / team, to = n * (me + 1) / team;
    std::transform(x + from, x + to, y + from, z + from, std::plus<>());
  }
}
