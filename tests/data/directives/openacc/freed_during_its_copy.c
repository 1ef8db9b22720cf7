// finds: not-waited
// the host frees
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* a = calloc(8, sizeof *a);
#pragma acc parallel loop copyout(a[0 : 8]) async(1)
  for (int i = 0; i < 8; ++i) a[i] = i;
  free(a);
#pragma acc wait
}
