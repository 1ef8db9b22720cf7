// passed: not-present
// nvc may add that clause
#include <stdlib.h>

int main() {
  int* values = malloc(100 * sizeof(int));
#pragma acc kernels
  for (int i = 0; i < 100; ++i) values[i] = i;
  return values[99] != 99;
}
