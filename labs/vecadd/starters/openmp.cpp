// z = x + y, on all the cores of the CPU.
#include <cstddef>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  // TODO: write the loop, and share it among the threads.
}
