// finds: out-of-bounds
// the index 100 is outside an array of the type 'float [100]'
float values[100];

int main() {
#pragma acc parallel loop copyout(values)
  for (int i = 0; i <= 100; ++i) values[i] = (float)i;
}
