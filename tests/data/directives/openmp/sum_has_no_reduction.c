// finds: missing-reduction
// A race on sum
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  long sum = 0;
#pragma omp parallel for
  for (int i = 0; i < 8; ++i) sum += i;
  printf("%ld\n", sum);
}
