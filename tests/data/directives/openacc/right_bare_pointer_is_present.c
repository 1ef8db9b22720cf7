// present(p) with no range.
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = malloc(8 * sizeof(int));
#pragma acc data copyout(p[0 : 8])
#pragma acc parallel loop present(p)
  for (int i = 0; i < 8; ++i) p[i] = i;
  puts(p[7] == 7 ? "ok" : "wrong");
}
