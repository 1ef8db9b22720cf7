// Each core has a sum of its own, and those are added at the end.
#include <cstddef>

float reduce(const float* x, std::size_t n) {
  float sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (std::size_t i = 0; i < n; ++i) sum += x[i];
  return sum;
}
