// finds: data-race
// A race on total
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int total = 0;
#pragma omp parallel
  {
#pragma omp critical
    total += 1;
#pragma omp master
    printf("%d\n", total);
  }
}
