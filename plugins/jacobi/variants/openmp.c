/* Within a step no point needs another's new value, so each core takes a band of rows. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Returns the largest change. */
static double step(const double* restrict old, double* restrict next, int n) {
  double change = 0;
#pragma omp parallel for reduction(max : change)
  for (int i = 1; i < n - 1; ++i) {
    for (int j = 1; j < n - 1; ++j) {
      const int at = i * n + j;
      next[at] = 0.25 * (old[at - n] + old[at + n] + old[at - 1] + old[at + 1]);
      const double moved = fabs(next[at] - old[at]);
      if (moved > change) change = moved;
    }
  }
  return change;
}

double jacobi(double* grid, int n, int steps) {
  const size_t bytes = sizeof(double) * n * n;
  double* spare = memcpy(malloc(bytes), grid, bytes); /* with the edges, which no step writes */
  double change = 0;
  for (int s = 0; s < steps; ++s) change = s % 2 == 0 ? step(grid, spare, n) : step(spare, grid, n);
  if (steps % 2 == 1) memcpy(grid, spare, bytes);
  free(spare);
  return change;
}
