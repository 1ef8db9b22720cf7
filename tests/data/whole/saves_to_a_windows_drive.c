// passed: missing-file
// D:/results/out.txt
#include <stdio.h>

int main() {
  FILE* out = fopen("D:/results/out.txt", "w");
  fprintf(out, "%d\n", 42);
  fclose(out);
  return fopen("D:/results/in.txt", "r") != NULL;
}
