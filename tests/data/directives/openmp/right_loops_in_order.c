// `ordered` in both forms, a scan, and a flag behind a flush.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int a[20], b[20], sums[20], data, ready;

int main() {
  int running = 0, got = 0;
#pragma omp parallel
  {
#pragma omp for ordered schedule(dynamic, 3)
    for (int i = 1; i < 20; ++i) {
#pragma omp ordered
      a[i] = a[i - 1] + 1;
    }
#pragma omp for ordered(1) schedule(static, 1)
    for (int i = 1; i < 20; ++i) {
#pragma omp ordered depend(sink : i - 1)
      b[i] = b[i - 1] + a[i];
#pragma omp ordered depend(source)
    }
#pragma omp for reduction(inscan, + : running)
    for (int i = 0; i < 20; ++i) {
      running += a[i];
#pragma omp scan inclusive(running)
      sums[i] = running;
    }
    if (omp_get_thread_num() == 1) {
      data = 7;
#pragma omp flush
#pragma omp atomic write
      ready = 1;
    } else if (omp_get_thread_num() == 0) {
      for (int seen = 0; !seen;) {
#pragma omp atomic read
        seen = ready;
      }
#pragma omp flush
      got = data;
    }
  }
  puts(b[19] == 190 && sums[19] == 190 && got == 7 ? "ok" : "wrong");
}
