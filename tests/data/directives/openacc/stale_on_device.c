// finds: stale-copy
// At program.c:12, the device reads its copy of an element of a
// changed its own since, at program.c:10
#include <stdio.h>

int main() {
  int a[8] = {0}, b[8];
#pragma acc data copyin(a) copyout(b)
  {
    a[3] = 1;
#pragma acc parallel loop
    for (int i = 0; i < 8; ++i) b[i] = a[i];
  }
}
