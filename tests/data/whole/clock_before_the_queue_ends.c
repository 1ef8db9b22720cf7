// passed: early-clock
// the async directive at clock_before_the_queue_ends.c:8
#include <omp.h>

int main() {
  int values[8];
  const double start = omp_get_wtime();
#pragma acc parallel loop copyout(values) async
  for (int i = 0; i < 8; ++i) values[i] = i;
  const double end = omp_get_wtime();
#pragma acc wait
  return values[7] != 7 || end < start;
}
