// finds: stale-copy
// the host frees a[0:8] while it is still on the device
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  for (int round = 0; round < 2; ++round) {
    int* a = calloc(8, sizeof *a);
#pragma acc enter data copyin(a[0 : 8])
    free(a);
  }
}
