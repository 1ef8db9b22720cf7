// Handed to gpulab as vecadd's task by benchmarks/emulator. Its first call times the emulator.
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <utility>

__global__ void add(const float* x, const float* y, float* z, size_t n) {
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

__global__ void add_in_strides(const float* x, const float* y, float* z, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    z[i] = x[i] + y[i];
}

// Two tiles of a product of 16 by k and k by 32. Each step of k takes a thread 36 accesses.
__global__ void multiply_in_tiles(const float* a, const float* b, float* c, int k) {
  __shared__ float tile_a[16][16], tile_b[16][16];
  const int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int first = 0; first < k; first += 16) {
    tile_a[y][x] = a[y * k + first + x];
    tile_b[y][x] = b[(first + y) * 32 + column];
    __syncthreads();
    for (int l = 0; l < 16; ++l) sum += tile_a[y][l] * tile_b[l][x];
    __syncthreads();
  }
  c[y * 32 + column] = sum;
}

double resident_bytes() {
  long pages = 0;
  std::FILE* file = std::fopen("/proc/self/statm", "r");
  const int read = std::fscanf(file, "%*d %ld", &pages);
  std::fclose(file);
  return read * static_cast<double>(pages * sysconf(_SC_PAGESIZE));
}

template <class Launch>
double least_seconds(Launch launch) {
  std::chrono::duration<double> least{1e9};
  for (int round = 0; round < 7; ++round) {
    const auto start = std::chrono::steady_clock::now();
    launch();
    cudaDeviceSynchronize();
    const auto taken = std::chrono::steady_clock::now() - start;
    if (taken < least) least = taken;
  }
  return least.count();
}

// The first launches fit the call's budget, and so are checked whole, as is any of two blocks.
// After them a launch of many blocks is nearly all unchecked.
void measure() {
  constexpr size_t large = 1 << 24, small = 1 << 18;
  constexpr int k = 8192;
  float *x, *y, *z;
  for (float** buffer : {&x, &y, &z}) {
    cudaMalloc(buffer, large * sizeof(float));
    cudaMemset(*buffer, 0, large * sizeof(float));
  }
  const double plain = least_seconds([&] { add<<<small / 1024, 256>>>(x, y, z, small / 4); });
  const double before = resident_bytes();
  const double strided =
      least_seconds([&] { add_in_strides<<<2, 256>>>(x + small, y + small, z + small, small); });
  const double shadow = resident_bytes() - before;
  const double tiled = least_seconds([&] { multiply_in_tiles<<<2, dim3(16, 16)>>>(x, y, z, k); });
  const double unchecked = least_seconds([&] { add<<<large / 256, 256>>>(x, y, z, large); });
  std::printf("checked, a thread for each element: %.0f million accesses/s\n",
              3e-6 * small / 4 / plain);
  std::printf("checked, global memory in strides: %.0f million accesses/s\n",
              3e-6 * small / strided);
  std::printf("checked, tiles with barriers: %.0f million accesses/s\n",
              512 * 36e-6 * k / 16 / tiled);
  std::printf("shadow: %.1f bytes an element\n", shadow / (3 * small));
  std::printf("unchecked, 2^24 floats added: %.1f ms\n", 1e3 * unchecked);
}

__global__ void add_one(const double* x, const double* y, double* z) { *z = *x + *y; }

// For n = 1 only.
void vecadd(const double* x, const double* y, double* z, size_t) {
  static bool has_measured = false;
  if (!std::exchange(has_measured, true)) measure();
  double* all;
  cudaMallocManaged(&all, 3 * sizeof(double));
  all[0] = *x;
  all[1] = *y;
  add_one<<<1, 1>>>(all, all + 1, all + 2);
  cudaMemcpy(z, all + 2, sizeof(double), cudaMemcpyDefault);
  cudaFree(all);
}
