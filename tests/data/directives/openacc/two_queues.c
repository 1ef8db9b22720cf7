// finds: unordered
// in queue 2 after the region at program.c:11 in queue 1
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int a[8];
#pragma acc data copyout(a)
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < 8; ++i) a[i] = i;
#pragma acc update self(a) async(2)
#pragma acc wait
  }
}
