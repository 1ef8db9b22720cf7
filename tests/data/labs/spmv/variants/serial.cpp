void spmv(const int* starts, const int* indices, const double* values, const double* x, double* y,
          int rows) {
  for (int row = 0; row < rows; ++row) {
    y[row] = 0;
    for (int at = starts[row]; at < starts[row + 1]; ++at) y[row] += values[at] * x[indices[at]];
  }
}
