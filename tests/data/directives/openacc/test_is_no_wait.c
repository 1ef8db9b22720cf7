// finds: not-waited
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int a[8];

int main() {
#pragma acc parallel loop copyout(a) async(1)
  for (int i = 0; i < 8; ++i) a[i] = i;
  acc_async_test(1);
  printf("%d\n", a[7]);
}
