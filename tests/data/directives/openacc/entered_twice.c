// finds: stale-copy
// only lowers its reference count
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* a = calloc(8, sizeof(int));
  for (int step = 0; step < 2; ++step) {
#pragma acc enter data copyin(a[0 : 8])
#pragma acc parallel loop present(a[0 : 8])
    for (int i = 0; i < 8; ++i) a[i] += i;
  }
#pragma acc exit data copyout(a[0 : 8])
  printf("%d\n", a[5]);
}
