// Iterations and tasks that meet only in what their thread has for itself.
#include <omp.h>

#include <cstdio>
#include <vector>

int main() {
  std::vector<long> by_number(omp_get_max_threads());
  long total = 0;
#pragma omp parallel
  {
    std::vector<long> own(1);
#pragma omp for
    for (int i = 0; i < 40; ++i) {
      const std::vector<long> fresh(3, i);
      own[0] += fresh[2];
    }
#pragma omp for nowait
    for (int i = 0; i < 40; ++i) by_number[omp_get_thread_num()] += 1;
#pragma omp barrier
#pragma omp atomic
    total += own[0];
#pragma omp single
    for (int i = 0; i < 10; ++i) {
#pragma omp task
      by_number[omp_get_thread_num()] += 1;
    }
  }
  for (const long count : by_number) total += count;
  std::puts(total == 830 ? "ok" : "wrong");
}
