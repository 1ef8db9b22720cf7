// finds: not-copied-back
// At program.c:11, the host then uses its own, older value
#include <stdio.h>
#include <stdlib.h>

int main() {
  unsigned char* image = calloc(256, 1);
#pragma acc parallel loop copyin(image[0 : 256])
  for (int i = 0; i < 256; ++i) image[i] = (unsigned char)i;
  FILE* file = fopen("/dev/null", "wb");
  if (file) fwrite(image, 1, 256, file);
}
