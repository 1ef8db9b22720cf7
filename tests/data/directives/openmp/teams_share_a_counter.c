// finds: missing-reduction
// team 0 writes it
// team 1 reads it
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int count = 0;
#pragma omp target teams distribute map(tofrom : count)
  for (int i = 0; i < 8; ++i) count += 1;
  printf("%d\n", count);
}
