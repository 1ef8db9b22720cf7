// OpenMP and OpenACC in one function.
#include <omp.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = malloc(16 * sizeof(int));
#pragma omp parallel num_threads(acc_get_num_devices(acc_device_nvidia))
  {
    const int first = 8 * omp_get_thread_num();
    acc_set_device_num(omp_get_thread_num(), acc_device_nvidia);
#pragma acc parallel loop copyout(p[first : 8]) async
    for (int i = first; i < first + 8; ++i) p[i] = i;
#pragma acc wait
  }
  puts(p[3] == 3 && p[15] == 15 ? "ok" : "wrong");
}
