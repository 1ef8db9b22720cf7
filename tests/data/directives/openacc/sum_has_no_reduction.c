// finds: missing-reduction
// it needs a `reduction` clause
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int sum = 0;
#pragma acc parallel loop
  for (int i = 1; i < 9; ++i) sum += i;
  printf("%d\n", sum);
}
