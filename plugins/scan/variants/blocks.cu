// Each block scans its own values and leaves their total. A scan of the totals, by the same means,
// gives each block its start. So each value is touched a few times, whatever n is.
#include "block_scan.cuh"

__global__ void scan_blocks(const int* x, int* sums, int* totals, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  const int value = i < n ? x[i] : 0;
  const int with_own = warp_inclusive_scan(value);
  const WarpStart start = scan_warps(with_own);
  if (i < n) sums[i] = start.before + with_own - value;
  if (threadIdx.x == 0) totals[blockIdx.x] = start.total;
}

__global__ void add_starts(int* sums, const int* starts, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  if (i < n) sums[i] += starts[blockIdx.x];
}

// x and sums may be one array.
void scan(const int* x, int* sums, std::size_t n) {
  const std::size_t blocks = (n + block - 1) / block;
  int* totals = nullptr;
  CUDA_CHECK(cudaMalloc(&totals, blocks * sizeof(int)));
  scan_blocks<<<blocks, block>>>(x, sums, totals, n);
  if (blocks > 1) {
    scan(totals, totals, blocks);
    add_starts<<<blocks, block>>>(sums, totals, n);
  }
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(totals));
}

// One more than there are values, so that the scan ends with their count.
__global__ void flag_positive(const int* x, int* flags, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  if (i <= n) flags[i] = i < n && x[i] > 0 ? 1 : 0;
}

__global__ void scatter(const int* x, const int* places, int* kept, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  if (i < n && x[i] > 0) kept[places[i]] = x[i];
}

// The number of values that are kept before one is its place.
std::size_t compact(const int* x, int* kept, std::size_t n) {
  int* places = nullptr;
  CUDA_CHECK(cudaMalloc(&places, (n + 1) * sizeof(int)));
  flag_positive<<<n / block + 1, block>>>(x, places, n);
  scan(places, places, n + 1);
  scatter<<<n / block + 1, block>>>(x, places, kept, n);
  int count = 0;
  CUDA_CHECK(cudaMemcpy(&count, places + n, sizeof count, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(places));
  return count;
}
