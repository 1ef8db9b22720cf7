// finds: uninitialized-read
// the first such value is in smooth[0]
// copy them in first
#include <stdio.h>
#include <stdlib.h>

int main() {
  float *rough = calloc(64, sizeof(float)), *smooth = calloc(64, sizeof(float));
#pragma acc parallel loop copyin(rough[0 : 64]) copyout(smooth[0 : 64])
  for (int i = 1; i < 63; ++i) smooth[i] = rough[i - 1] + rough[i + 1];
  float sum = 0;
  for (int i = 0; i < 64; ++i) sum += smooth[i];
  printf("%g\n", sum);
}
