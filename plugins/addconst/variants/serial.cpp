// One loop on one core.
#include <cstddef>

void addconst(int* a, std::size_t n, int b) {
  for (std::size_t i = 0; i < n; ++i) a[i] += b;
}
