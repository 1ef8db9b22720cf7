#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double value;
  int index;
} Padded;

int main() {
  Padded* items = malloc(8 * sizeof(Padded));
  int* inner = malloc(8 * sizeof(int));
#pragma acc parallel loop copyout(items[0 : 8], inner[0 : 8])
  for (int i = 0; i < 8; ++i) {
    items[i].value = i;
    items[i].index = i;
    if (i > 0) inner[i] = i;
  }
  items[7] = items[0];
  inner[0] = 5;
  puts(items[7].index == 0 && inner[0] + inner[1] == 6 ? "ok" : "wrong");
}
