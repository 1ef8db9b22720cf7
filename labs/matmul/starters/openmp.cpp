// c = a * b, on all the cores of the CPU. a is m by k, b is k by n and c is m by n, each stored row
// by row.

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: write the three loops, and share one of them among the threads. c starts out undefined.
}
