// Estimate pi by counting the random darts that land inside a quarter circle.
#include "../inputs.cuh"

constexpr int kStreams = 1 << 18;
constexpr int kDarts = 160;
constexpr int kBlock = 256;

__device__ float next_uniform(uint32_t& state) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return (state >> 8) * 0x1p-24f;
}

// Every hit is an atomic addition to one global counter.
__global__ void darts_atomic_per_hit(const uint32_t* seeds, int darts, int* total) {
  uint32_t state = seeds[blockIdx.x * blockDim.x + threadIdx.x];
  for (int d = 0; d < darts; ++d) {
    float x = next_uniform(state);
    float y = next_uniform(state);
    if (x * x + y * y <= 1.0f) atomicAdd(total, 1);
  }
}

// Distances use a double-precision square root, and each block adds its counts in a tree.
__global__ void darts_double_root(const uint32_t* seeds, int darts, int* total) {
  __shared__ int counts[kBlock];
  uint32_t state = seeds[blockIdx.x * blockDim.x + threadIdx.x];
  int hits = 0;
  for (int d = 0; d < darts; ++d) {
    double x = next_uniform(state);
    double y = next_uniform(state);
    if (sqrt(x * x + y * y) <= 1.0) ++hits;
  }
  counts[threadIdx.x] = hits;
  for (int stride = kBlock / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) counts[threadIdx.x] += counts[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) atomicAdd(total, counts[0]);
}

// Threads count in registers, and each warp adds its counts with shuffles.
__global__ void darts_warp_total(const uint32_t* seeds, int darts, int* total) {
  uint32_t state = seeds[blockIdx.x * blockDim.x + threadIdx.x];
  int hits = 0;
  for (int d = 0; d < darts; ++d) {
    float x = next_uniform(state);
    float y = next_uniform(state);
    hits += x * x + y * y <= 1.0f;
  }
  for (int step = kWarp / 2; step > 0; step /= 2) hits += __shfl_down_sync(kAllLanes, hits, step);
  if (threadIdx.x % kWarp == 0) atomicAdd(total, hits);
}

int main() {
  Random random(104);
  std::vector<uint32_t> states(kStreams);
  for (uint32_t& state : states) state = random.bits() | 1;
  uint32_t* seeds = to_device(states);
  darts_atomic_per_hit<<<kStreams / kBlock, kBlock>>>(seeds, kDarts, device_zeros<int>(1));
  darts_double_root<<<kStreams / kBlock, kBlock>>>(seeds, kDarts, device_zeros<int>(1));
  darts_warp_total<<<kStreams / kBlock, kBlock>>>(seeds, kDarts, device_zeros<int>(1));
  finish();
}
