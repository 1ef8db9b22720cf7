// finds: stale-copy
// overwrites p[7], which the host wrote
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma acc data copy(p[0 : 8])
  {
#pragma acc parallel loop
    for (int i = 0; i < 7; ++i) p[i] = 1;
    p[7] = 1;
  }
}
