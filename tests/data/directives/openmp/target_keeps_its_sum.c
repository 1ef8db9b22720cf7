// finds: not-copied-back
// own copy of sum
// map(tofrom: sum)
#include <stdio.h>

int main() {
  int sum = 0;
#pragma omp target
#pragma omp teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < 64; ++i) sum += i;
  printf("%d\n", sum);
}
