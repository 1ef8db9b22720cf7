// finds: unsupported
// a task that waits for code that comes after it
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel
#pragma omp single
  {
    omp_set_lock(&lock);
#pragma omp task shared(lock)
    omp_set_lock(&lock);
    omp_unset_lock(&lock);
  }
}
