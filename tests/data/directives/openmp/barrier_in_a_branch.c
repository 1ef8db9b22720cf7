// finds: deadlock
// at the barrier at program.c:10
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
#pragma omp parallel
  if (omp_get_thread_num() > 0) {
#pragma omp barrier
  }
}
