// finds: missing-reduction
// work that out from the index
int main() {
  int values[64], next = 0;
#pragma acc parallel loop copyout(values)
  for (int i = 0; i < 64; ++i) values[next++] = i;
}
