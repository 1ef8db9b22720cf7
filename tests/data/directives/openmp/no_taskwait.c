// finds: data-race
// the task from program.c:13 writes it
// No taskwait
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int x = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task shared(x)
    x = 1;
    printf("%d\n", x);
  }
}
