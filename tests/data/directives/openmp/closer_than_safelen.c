// finds: loop-dependence
// an element of a carries a value
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int a[32];

int main() {
#pragma omp simd safelen(4)
  for (int i = 3; i < 32; ++i) a[i] = a[i - 3] + 1;
}
