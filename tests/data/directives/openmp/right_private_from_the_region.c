// What a region makes private is the thread's, in all its iterations.
#include <stdio.h>

int main() {
  int sums[32], i, j, sum, scratch[4];
#pragma omp parallel private(i, j, sum, scratch)
  {
#pragma omp for schedule(dynamic)
    for (i = 0; i < 32; i++) {
      sum = 0;
      for (j = 0; j < 4; j++) scratch[j] = i + j;
      for (j = 0; j < 4; j++) sum += scratch[j];
      sums[i] = sum;
    }
  }
  puts(sums[31] == 130 ? "ok" : "wrong");
}
