// finds: host-pointer
// says that a is a device's address
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* a = calloc(8, sizeof *a);
#pragma acc data copy(a[0 : 8])
#pragma acc parallel loop deviceptr(a)
  for (int i = 0; i < 8; ++i) a[i] = i;
}
