// finds: out-of-bounds
// past the end of the 8 bytes of host memory from program.c:7
#include <omp.h>
#include <stdlib.h>

int main() {
  long* sums = calloc(omp_get_num_threads(), sizeof(long));
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 100; ++i) sums[omp_get_thread_num()] += i;
}
