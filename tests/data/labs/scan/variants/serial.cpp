void scan(const float* x, float* sums, float*, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) sums[i] = sum += x[i];
}
