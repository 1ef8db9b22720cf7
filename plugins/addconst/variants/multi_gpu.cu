// Each host thread drives one GPU and owns one slice, so the GPUs copy and compute at the same
// time.
#include "slice.cuh"

void addconst(int* a, std::size_t n, int b) {
  for_each_slice(n, [=](std::size_t begin, std::size_t count) { add_on_gpu(a + begin, count, b); });
}
