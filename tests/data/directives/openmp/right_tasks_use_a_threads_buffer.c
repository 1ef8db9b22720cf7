// Tasks that run on one thread take turns with its buffer.
#include <stdio.h>
#include <stdlib.h>

static int* row;
#pragma omp threadprivate(row)

int main() {
  int results[16];
#pragma omp parallel
  {
    row = malloc(sizeof *row);
#pragma omp barrier
#pragma omp single
    for (int i = 0; i < 16; i++) {
#pragma omp task
      {
        row[0] = 2 * i;
        results[i] = row[0];
      }
    }
    free(row);
  }
  puts(results[15] == 30 ? "ok" : "wrong");
}
