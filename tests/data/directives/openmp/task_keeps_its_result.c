// finds: not-copied-back
// the task from program.c:10: it assigns only to its own copy of first
// Name first in `shared`
#include <stdio.h>
#include <stdlib.h>

static int fibonacci(int n) {
  if (n < 2) return n;
  int first = 0, second = 0;
#pragma omp task
  first = fibonacci(n - 1);
#pragma omp task shared(second)
  second = fibonacci(n - 2);
#pragma omp taskwait
  return first + second;
}

int main() {
#pragma omp parallel
#pragma omp single
  printf("%d\n", fibonacci(6));
}
