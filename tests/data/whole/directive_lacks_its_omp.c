// passed: compiler-warning
// #pragma parallel for
int main() {
  int squares[100];
#pragma parallel for
  for (int i = 0; i < 100; ++i) squares[i] = i * i;
  return squares[0];
}
