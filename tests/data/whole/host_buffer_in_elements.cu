// failed: out-of-bounds
// cudaMemcpy reads 400 bytes
int main() {
  float *values, *on_host = static_cast<float*>(calloc(100, 1));
  cudaMalloc(&values, 100 * sizeof(float));
  cudaMemcpy(values, on_host, 100 * sizeof(float), cudaMemcpyHostToDevice);
}
