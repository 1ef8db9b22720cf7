// Each addition waits for the one before, since the compiler may not reorder a sum of floats.
#include <cstddef>

float reduce(const float* x, std::size_t n) {
  float sum = 0;
  for (std::size_t i = 0; i < n; ++i) sum += x[i];
  return sum;
}
