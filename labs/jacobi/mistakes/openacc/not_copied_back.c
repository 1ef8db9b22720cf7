/* The grid goes to the GPU, and stays there. */
#include <math.h>
#include <stdlib.h>

double jacobi(double* grid, int n, int steps) {
  double* next = malloc(sizeof(double) * n * n);
  double change = 0;
#pragma acc data copyin(grid[0 : n * n]) create(next[0 : n * n])
  for (int s = 0; s < steps; ++s) {
    change = 0;
#pragma acc parallel loop collapse(2) reduction(max : change)
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) {
        const int at = i * n + j;
        next[at] = 0.25 * (grid[at - n] + grid[at + n] + grid[at - 1] + grid[at + 1]);
        change = fmax(change, fabs(next[at] - grid[at]));
      }
    }
#pragma acc parallel loop collapse(2)
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) grid[i * n + j] = next[i * n + j];
    }
  }
  free(next);
  return change;
}
