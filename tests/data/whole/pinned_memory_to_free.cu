// failed: bad-free
// cudaFreeHost
int main() {
  float* values;
  cudaMallocHost(&values, 64);
  free(values);
}
