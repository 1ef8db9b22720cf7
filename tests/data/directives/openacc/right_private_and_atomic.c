// Scratch space for each gang, a histogram, and a reduction over gangs that share no loop.
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int scratch[4], bins[2] = {0}, gangs = 0;
#pragma acc parallel loop gang private(scratch) copy(bins)
  for (int i = 0; i < 6; ++i) {
    int sum = 0;
#pragma acc loop vector
    for (int j = 0; j < 4; ++j) scratch[j] = i + j;
#pragma acc loop vector reduction(+ : sum)
    for (int j = 0; j < 4; ++j) sum += scratch[3 - j];
#pragma acc atomic
    bins[i % 2] += sum;
  }
#pragma acc parallel num_gangs(5) reduction(+ : gangs)
  gangs += 1;
  puts(bins[0] + bins[1] == 96 && gangs == 5 ? "ok" : "wrong");
}
