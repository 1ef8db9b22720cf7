void vecadd(const double* x, const double* y, double* z, std::size_t n) {
#pragma omp parallel for
  for (std::size_t i = 0; i < n; ++i) z[i] = x[i] + y[i];
}
