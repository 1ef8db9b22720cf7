// passed: compiler-warning
// uninitialized
__global__ void add_up(float* out, int n) {
  float sum;
  for (int i = 0; i < n; ++i) sum += i;
  *out = sum;
}

int main() {
  float* out;
  cudaMalloc(&out, sizeof *out);
  add_up<<<1, 1>>>(out, 8);
  cudaFree(out);
}
