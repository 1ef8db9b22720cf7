// passed: no-reference
#include <stdio.h>
#include <stdlib.h>

int main() {
  char text[] = "a line that is longer than its buffer\n";
  size_t room = 16;
  char* line = malloc(room);
  const long length = getline(&line, &room, fmemopen(text, sizeof text - 1, "r"));
  int spaces = 0;
  for (long i = 0; i < length; ++i) spaces += line[i] == ' ';
  free(line);
  return spaces != 7;
}
