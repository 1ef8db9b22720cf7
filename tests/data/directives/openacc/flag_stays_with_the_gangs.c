// finds: not-copied-back
// changes found, but at program.c:13 the host reads
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int found = 0;
#pragma acc parallel loop gang
  for (int i = 0; i < 8; ++i) {
    if (i == 5) found = 1;
  }
  printf("%d\n", found);
}
