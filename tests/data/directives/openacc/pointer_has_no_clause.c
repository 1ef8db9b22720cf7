// finds: not-present
// an element of p, which is not on the device
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma acc parallel loop
  for (int i = 0; i < 8; ++i) p[i] = 1;
}
