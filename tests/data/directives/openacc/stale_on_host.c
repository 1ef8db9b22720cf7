// finds: stale-copy
// the host reads its copy of p[0]
// `update self`
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma acc data copy(p[0 : 8])
  {
#pragma acc parallel loop
    for (int i = 0; i < 8; ++i) p[i] = i + 1;
    printf("%d\n", p[0]);
  }
}
