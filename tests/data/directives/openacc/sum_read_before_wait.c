// finds: not-waited
// the host reads sum while the copy
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int sum = 0;
#pragma acc parallel loop reduction(+ : sum) async
  for (int i = 0; i < 8; ++i) sum += i;
  printf("%d\n", sum);
}
