// finds: data-race
// A race on data
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int data, ready;

int main() {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
    data = 1;
#pragma omp atomic write
    ready = 1;
  } else {
    for (int seen = 0; !seen;) {
#pragma omp atomic read
      seen = ready;
    }
    printf("%d\n", data);
  }
}
