// finds: out-of-bounds
// the index -1 is outside an array of the type 'double [8]'
double rough[8][8], smooth[8][8];

int main() {
#pragma omp parallel for
  for (int i = 1; i < 8; ++i) {
    for (int j = 0; j < 8; ++j) smooth[i][j] = rough[i][j - 1];
  }
}
