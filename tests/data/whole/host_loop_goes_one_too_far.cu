// failed: out-of-bounds
// the host writes 8 bytes at offset 800, past the end of the 800 bytes of host memory
int main() {
  double* values = (double*)malloc(100 * sizeof(double));
  for (int i = 1; i <= 100; ++i) values[i] = i;
  free(values);
}
