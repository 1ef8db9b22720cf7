/* Runs `steps` steps of Jacobi's method on an n by n grid, and returns the last one's largest
 * change. This is right, but it runs on one core. */
#include <math.h>
#include <stdlib.h>

double jacobi(double* grid, int n, int steps) {
  double* next = malloc(sizeof(double) * n * n);
  double change = 0;
  /* TODO: keep both grids on the GPU for all steps. */
  for (int s = 0; s < steps; ++s) {
    change = 0;
    /* TODO: run these loops on the GPU. */
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) {
        const int at = i * n + j;
        next[at] = 0.25 * (grid[at - n] + grid[at + n] + grid[at - 1] + grid[at + 1]);
        change = fmax(change, fabs(next[at] - grid[at]));
      }
    }
    /* TODO: and these. */
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) grid[i * n + j] = next[i * n + j];
    }
  }
  free(next);
  return change;
}
