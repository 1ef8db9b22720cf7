// Each core counts into a copy of the bins, and the copies are added at the end.
#include <cstddef>

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
#pragma omp parallel for reduction(+ : bins[ : 256])
  for (std::size_t i = 0; i < n; ++i) ++bins[x[i]];
}
