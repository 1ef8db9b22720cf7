// A byte is the number of its own bin.
#include <cstddef>

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) ++bins[x[i]];
}
