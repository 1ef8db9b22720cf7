// Recursion, dependences, and both kinds of task reduction.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static int fibonacci(int n) {
  int a, b;
  if (n < 2) return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

int main() {
  int x = 0, y = 0, sum = 0, group = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x)
    x = fibonacci(12);
#pragma omp task depend(in : x) depend(out : y)
    y = x + 1;
#pragma omp taskloop reduction(+ : sum) grainsize(7)
    for (int i = 100; i > 0; i -= 2) sum += i;
#pragma omp taskgroup task_reduction(+ : group)
    for (int i = 0; i < 5; ++i) {
#pragma omp task in_reduction(+ : group)
      group += i;
    }
  }
  puts(y == 145 && sum == 2550 && group == 10 ? "ok" : "wrong");
}
