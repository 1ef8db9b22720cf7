/* A reduction makes all threads work together, and the host wait for its value. Only the last
 * step's change is wanted, so the others go without. */
#include <math.h>
#include <stdlib.h>

static void step_only(const double* restrict old, double* restrict next, int n) {
#pragma acc parallel loop gang num_gangs(n) vector_length(128) \
    present(old[0 : n * n], next[0 : n * n])
  for (int i = 1; i < n - 1; ++i) {
#pragma acc loop vector
    for (int j = 0; j < n - 1; ++j) {
      if (j == 0) continue; /* starting at 1 would put each warp across two cache lines */
      const int at = i * n + j;
      next[at] = 0.25 * (old[at - n] + old[at + n] + old[at - 1] + old[at + 1]);
    }
  }
}

/* Returns the largest change. */
static double step(const double* restrict old, double* restrict next, int n) {
  double change = 0;
#pragma acc parallel loop gang num_gangs(n) vector_length(128) reduction(max : change) \
    present(old[0 : n * n], next[0 : n * n])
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

static void copy(const double* restrict from, double* restrict to, int count) {
#pragma acc parallel loop gang vector vector_length(128) present(from[0 : count], to[0 : count])
  for (int i = 0; i < count; ++i) to[i] = from[i];
}

double jacobi(double* grid, int n, int steps) {
  double* spare = malloc(sizeof(double) * n * n); /* only its copy on the GPU is used */
  double change = 0;
#pragma acc data copy(grid[0 : n * n]) create(spare[0 : n * n])
  {
    copy(grid, spare, n * n); /* for the edges, which no step writes */
    /* Start in the grid from which the last step ends in `grid`. */
    double *old = steps % 2 == 0 ? grid : spare, *next = steps % 2 == 0 ? spare : grid;
    for (int s = 0; s < steps; ++s) {
      if (s < steps - 1) {
        step_only(old, next, n);
      } else {
        change = step(old, next, n);
      }
      double* written = next;
      next = old;
      old = written;
    }
  }
  free(spare);
  return change;
}
