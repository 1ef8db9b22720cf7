// skipped: unsupported
// counts_on_a_saturating_cast.cu:3, a kernel converts a float
__global__ void convert(float value, unsigned* out) { *out = static_cast<unsigned>(value); }

int main() {
  unsigned* out;
  cudaMallocManaged(&out, sizeof *out);
  convert<<<1, 1>>>(-40, out);
  cudaDeviceSynchronize();
  return *out != 0;
}
