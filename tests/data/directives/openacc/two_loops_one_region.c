// finds: data-race
// between gangs
// Gangs never wait
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int a[8], b[8];
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 0; i < 8; ++i) a[i] = i;
#pragma acc loop
    for (int i = 0; i < 8; ++i) b[i] = a[7 - i];
  }
  printf("%d\n", b[0]);
}
