// Two threads read one count, and both write back one more.
__global__ void count(const unsigned char* x, unsigned* bins, size_t n) {
  for (size_t i = blockIdx.x * 256 + threadIdx.x; i < n; i += 64 * 256) ++bins[x[i]];
}

void histogram(const unsigned char* x, unsigned* bins, size_t n) { count<<<64, 256>>>(x, bins, n); }
