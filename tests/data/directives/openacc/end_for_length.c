// finds: out-of-bounds
// names p[4:8], but the array has 8 elements
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma acc data copy(p[4 : 8])
  {
  }
}
