void histogram(const unsigned char* values, unsigned* counts, int n) {
  for (int i = 0; i < n; ++i) ++counts[values[i]];
}
