__global__ void by_rows(const int* starts, const int* indices, const double* values,
                        const double* x, double* y, int rows) {
  const int row = blockIdx.x * 128 + threadIdx.x;
  if (row >= rows) return;
  double sum = 0;
  for (int at = starts[row]; at < starts[row + 1]; ++at) sum += values[at] * x[indices[at]];
  y[row] = sum;
}

void spmv(const int* starts, const int* indices, const double* values, const double* x, double* y,
          int rows) {
  by_rows<<<(rows + 127) / 128, 128>>>(starts, indices, values, x, y, rows);
}
