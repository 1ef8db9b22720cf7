// Each core takes one stretch of the loop.
#include <cstddef>

void addconst(int* a, std::size_t n, int b) {
#pragma omp parallel for schedule(static)
  for (std::size_t i = 0; i < n; ++i) a[i] += b;
}
