/* Each step runs on the GPU, and takes both grids there and one back. The kernels are quick, and
 * the copies cost more than the CPU would. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Returns the largest change. */
static double step(const double* restrict old, double* restrict next, int n) {
  double change = 0;
#pragma acc parallel loop gang num_gangs(n) vector_length(128) reduction(max : change) \
    copyin(old[0 : n * n]) copy(next[0 : n * n])
  for (int i = 1; i < n - 1; ++i) {
#pragma acc loop vector reduction(max : change)
    for (int j = 0; j < n - 1; ++j) {
      if (j == 0) continue; /* starting at 1 would put each warp across two cache lines */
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
