// Variables at the top, pointers that swap, rows through pointers, and a declared scalar.
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

float weight;
#pragma acc declare create(weight)

#pragma acc routine seq
static float mean(float left, float right) { return weight * (left + right); }

int main() {
  int i, r, step;
  float change = 1, next, *swap;
  float *from = calloc(10, sizeof(float)), *to = calloc(10, sizeof(float));
  float* rows[2] = {from, to};
  from[9] = to[9] = 9;
  weight = 0.5F;
#pragma acc update device(weight)
#pragma acc data copy(rows[0 : 2][0 : 10])
  for (step = 0; change > 1e-4F; ++step) {
    change = 0;
#pragma acc parallel loop reduction(max : change) present(from[0 : 10], to[0 : 10])
    for (i = 1; i < 9; ++i) {
      next = mean(from[i - 1], from[i + 1]);
      if (next - from[i] > change) change = next - from[i];
      to[i] = next;
    }
    swap = from, from = to, to = swap;
  }
  r = (int)(from[4] + 0.5F);
  puts(r == 4 ? "ok" : "wrong");
}
