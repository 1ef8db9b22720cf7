// finds: uninitialized-read
// p[0], which nothing has set on the device
// does not copy the host
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma acc parallel loop copyout(p[0 : 8])
  for (int i = 0; i < 8; ++i) p[i] += 1;
}
