// The threads of one team serve the next, whose variables lie at the same addresses.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int counts[4] = {0}, threads = 0;
#pragma omp target teams distribute parallel for reduction(+ : counts) map(tofrom : counts)
  for (int i = 0; i < 100; ++i) counts[i % 4] += 1;
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(3)
#pragma omp atomic
  threads += 1;
  puts(counts[3] == 25 && threads == 6 ? "ok" : "wrong");
}
