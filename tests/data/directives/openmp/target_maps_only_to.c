// finds: not-copied-back
// p[0] is computed on the device
// `to`, `alloc` and `release`
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma omp target teams distribute parallel for map(to : p[0 : 8])
  for (int i = 0; i < 8; ++i) p[i] = 1;
  printf("%d\n", p[0]);
}
