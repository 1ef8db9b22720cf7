// Right, but every byte is an atomic on global memory.
__global__ void count(const unsigned char* x, unsigned* bins, size_t n) {
  for (size_t i = blockIdx.x * 256 + threadIdx.x; i < n; i += 64 * 256) atomicAdd(&bins[x[i]], 1);
}

void histogram(const unsigned char* x, unsigned* bins, size_t n) { count<<<64, 256>>>(x, bins, n); }
