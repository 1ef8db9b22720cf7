// An element may be changed before a later one has read it.
__global__ void scan_all(const int* x, int* sums, size_t n) {
  __shared__ int part[256];
  int t = threadIdx.x, carry = 0;
  for (size_t i = t; i - t < n; i += 256) {
    int value = i < n ? x[i] : 0;
    part[t] = value;
    for (int distance = 1; distance < 256; distance *= 2) {
      __syncthreads();
      int earlier = t >= distance ? part[t - distance] : 0;
      part[t] += earlier;
    }
    if (i < n) sums[i] = carry + part[t] - value;
    __syncthreads();
    carry += part[255];
    __syncthreads();
  }
}

void scan(const int* x, int* sums, size_t n) { scan_all<<<1, 256>>>(x, sums, n); }
