// finds: out-of-bounds
// reads 8 bytes at offset -8, before the start of the 800 bytes of host memory
int main() {
  double *rough = new double[100](), *smooth = new double[100];
#pragma omp parallel for
  for (int i = 0; i < 99; ++i) smooth[i] = rough[i - 1] + rough[i + 1];
}
