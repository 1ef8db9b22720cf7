// Measures this GPU, and prints its data file for `gpulab profile --gpu`.
//
//   nvcc -O3 -arch=native benchmarks/calibrate.cu -o calibrate && ./calibrate > my-gpu.yaml
#include <mma.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr int threads = 256, rounds = 4096;

void require(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
  std::exit(1);
}

// The median of several runs.
template <class Work>
double seconds_for(Work work) {
  cudaEvent_t start = nullptr, stop = nullptr;
  require(cudaEventCreate(&start));
  require(cudaEventCreate(&stop));
  std::vector<float> milliseconds(7);
  for (float& taken : milliseconds) {
    require(cudaEventRecord(start));
    work();
    require(cudaEventRecord(stop));
    require(cudaEventSynchronize(stop));
    require(cudaEventElapsedTime(&taken, start, stop));
  }
  std::sort(milliseconds.begin(), milliseconds.end());
  return milliseconds[milliseconds.size() / 2] / 1e3;
}

__device__ std::size_t own_index() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

__global__ void nothing() {}

__global__ void wait_cycles(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) continue;
}

__global__ void copy(const float4* from, float4* to) { to[own_index()] = from[own_index()]; }

// Past the L1 cache, and again and again from a buffer that the L2 cache holds.
__global__ void reread(const float4* from, std::size_t count, float* sink) {
  float sum = 0;
  for (int round = 0; round < 64; ++round) {
    const float4 value = __ldcg(from + (own_index() + round * std::size_t{40'960}) % count);
    sum += value.x + value.y + value.z + value.w;
  }
  if (sum == -1) *sink = sum;
}

// Goes on from where it last stopped, so that it meets nothing that it has just used.
__global__ void chase(const unsigned* next, unsigned* at) {
  unsigned place = *at;
  for (int round = 0; round < rounds; ++round) place = __ldcg(next + place);
  *at = place;
}

__global__ void add_to_one(float* sum) { atomicAdd(sum, 1.0F); }

__global__ void add_all_over(unsigned* sums, unsigned count) {
  atomicAdd(sums + static_cast<unsigned>(own_index()) * 2654435761U / 64 % count, 1);
}

template <class Real>
__global__ void multiply_add(Real factor, Real* sink) {
  Real sums[8];
  for (int s = 0; s < 8; ++s) sums[s] = static_cast<Real>(threadIdx.x + s);
#pragma unroll 16
  for (int round = 0; round < rounds; ++round) {
    for (Real& sum : sums) sum = sum * factor + 1;
  }
  Real all = 0;
  for (const Real sum : sums) all += sum;
  if (all == -1) *sink = all;
}

__global__ void multiply_fragments(float value, float* sink) {
  namespace wmma = nvcuda::wmma;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
  wmma::fill_fragment(a, value);
  wmma::fill_fragment(b, value);
  for (int s = 0; s < 4; ++s) wmma::fill_fragment(sums[s], value * static_cast<float>(s));
  for (int round = 0; round < rounds; ++round) {
    for (auto& sum : sums) wmma::mma_sync(sum, a, b, sum);
  }
  for (const auto& sum : sums) {
    if (sum.x[0] == -1) wmma::store_matrix_sync(sink, sum, 16, wmma::mem_row_major);
  }
}

// Of one load, in a random circle through every 128 bytes of the buffer.
double latency_ns(char* buffer, std::size_t bytes, unsigned* at) {
  constexpr unsigned apart = 32;
  std::vector<unsigned> order(bytes / sizeof(unsigned) / apart), next(bytes / sizeof(unsigned));
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  for (std::size_t o = 0; o < order.size(); ++o)
    next[order[o] * apart] = order[(o + 1) % order.size()] * apart;
  require(cudaMemcpy(buffer, next.data(), bytes, cudaMemcpyHostToDevice));
  require(cudaMemset(at, 0, sizeof *at));
  return seconds_for([&] { chase<<<1, 1>>>(reinterpret_cast<unsigned*>(buffer), at); }) / rounds *
         1e9;
}

void print_properties(const cudaDeviceProp& gpu) {
  std::printf("title: %s\ncalibrated: true\ncapability: %d\n", gpu.name,
              gpu.major * 10 + gpu.minor);
  std::printf("multiprocessors: %d\n", gpu.multiProcessorCount);
  std::printf("threads_per_multiprocessor: %d\n", gpu.maxThreadsPerMultiProcessor);
  std::printf("blocks_per_multiprocessor: %d\n", gpu.maxBlocksPerMultiProcessor);
  std::printf("shared_kib_per_multiprocessor: %zu\n", gpu.sharedMemPerMultiprocessor >> 10);
  std::printf("l2_mib: %d\n", gpu.l2CacheSize >> 20);
}

void print_arithmetic(int blocks, float* sink) {
  constexpr long long cycles = 20'000'000;
  std::printf("clock_ghz: %.2f\n",
              cycles / seconds_for([] { wait_cycles<<<1, 1>>>(cycles); }) / 1e9);
  const double teraflops = 2e-12 * 8 * rounds * threads * blocks;
  std::printf("float_tflops: %.3g\n",
              teraflops / seconds_for([&] { multiply_add<<<blocks, threads>>>(0.5F, sink); }));
  std::printf("double_tflops: %.3g\n", teraflops / seconds_for([&] {
                                         multiply_add<<<blocks, threads>>>(
                                             0.5, reinterpret_cast<double*>(sink));
                                       }));
  const double products = 4.0 * rounds * threads / 32 * blocks;
  std::printf("tensor_tflops: %.0f\n", 2e-12 * 16 * 16 * 16 * products / seconds_for([&] {
                                         multiply_fragments<<<blocks, threads>>>(0.01F, sink);
                                       }));
}

void print_memory(char* buffer, std::size_t bytes, std::size_t l2_bytes, float* sink) {
  auto* from = reinterpret_cast<float4*>(buffer);
  const std::size_t count = bytes / 2 / sizeof(float4);
  const auto blocks = static_cast<unsigned>(count / threads);
  const double gigabytes = static_cast<double>(bytes) / 1e9;
  std::printf("memory_gb_per_s: %.0f\n",
              gigabytes / seconds_for([&] { copy<<<blocks, threads>>>(from, from + count); }));
  const std::size_t cached = l2_bytes / 4 / sizeof(float4);
  std::printf("l2_gb_per_s: %.0f\n", gigabytes / 2 / seconds_for([&] {
                                       reread<<<blocks / 64, threads>>>(from, cached, sink);
                                     }));
  auto* at = reinterpret_cast<unsigned*>(sink);
  std::printf("memory_latency_ns: %.0f\n", latency_ns(buffer, bytes / 2, at));
  std::printf("l2_latency_ns: %.0f\n", latency_ns(buffer, 256 << 10, at));
}

void print_overheads(char* buffer, float* sink) {
  constexpr int blocks = 1 << 20;
  std::printf("block_start_ns: %.2f\n",
              seconds_for([] { nothing<<<blocks, 32>>>(); }) / blocks * 1e9);
  std::printf("contended_atomic_ns: %.2f\n",
              seconds_for([&] { add_to_one<<<blocks / threads, threads>>>(sink); }) / blocks * 1e9);
  auto* sums = reinterpret_cast<unsigned*>(buffer);
  std::printf("scattered_atomic_ns: %.4f\n",
              seconds_for([&] { add_all_over<<<blocks / 16, threads>>>(sums, 1 << 18); }) /
                  (blocks / 16.0 * threads) * 1e9);
}

void print_link(char* buffer) {
  constexpr std::size_t bytes = 1 << 28;
  void* pinned = nullptr;
  require(cudaMallocHost(&pinned, bytes));
  const double seconds =
      seconds_for([&] { require(cudaMemcpy(buffer, pinned, bytes, cudaMemcpyHostToDevice)); });
  std::printf("link_gb_per_s: %.0f\n", bytes / seconds / 1e9);
}

}  // namespace

int main() {
  constexpr std::size_t bytes = 1 << 30;
  cudaDeviceProp gpu{};
  require(cudaGetDeviceProperties(&gpu, 0));
  char* buffer = nullptr;
  float* sink = nullptr;
  require(cudaMalloc(&buffer, bytes));
  require(cudaMalloc(&sink, 4096));
  require(cudaMemset(buffer, 0x3c, bytes));
  print_properties(gpu);
  print_arithmetic(16 * gpu.multiProcessorCount, sink);
  print_memory(buffer, bytes, static_cast<std::size_t>(gpu.l2CacheSize), sink);
  print_overheads(buffer, sink);
  print_link(buffer);
  require(cudaDeviceSynchronize());
}
