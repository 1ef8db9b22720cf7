// finds: unordered
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* a = acc_malloc(8 * sizeof *a);
#pragma acc parallel loop deviceptr(a) async(1)
  for (int i = 0; i < 8; ++i) a[i] = i;
#pragma acc parallel loop deviceptr(a) async(2)
  for (int i = 0; i < 8; ++i) a[i] *= 2;
#pragma acc wait
  acc_free(a);
}
