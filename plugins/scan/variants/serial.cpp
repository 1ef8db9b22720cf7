// One pass, in which each step needs the one before.
#include <cstddef>

void scan(const int* x, int* sums, std::size_t n) {
  int sum = 0;
  for (std::size_t i = 0; i < n; ++i) {
    sums[i] = sum;
    sum += x[i];
  }
}

std::size_t compact(const int* x, int* kept, std::size_t n) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < n; ++i) {
    if (x[i] > 0) kept[count++] = x[i];
  }
  return count;
}
