// Count how often each byte occurs in data where small values are the most common.
#include "../inputs.cuh"

constexpr int kCount = 24 << 20;
constexpr int kBins = 256;

// One global atomic for each byte.
__global__ void histogram_global(const unsigned char* bytes, unsigned* bins, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[bytes[i]], 1u);
}

// Each block reads four bytes at a time and counts in its own bins in shared memory.
__global__ void histogram_shared(const uchar4* __restrict__ bytes, unsigned* bins, int quads) {
  __shared__ unsigned counts[kBins];
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) counts[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < quads; i += gridDim.x * blockDim.x) {
    uchar4 quad = bytes[i];
    atomicAdd(&counts[quad.x], 1u);
    atomicAdd(&counts[quad.y], 1u);
    atomicAdd(&counts[quad.z], 1u);
    atomicAdd(&counts[quad.w], 1u);
  }
  __syncthreads();
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) atomicAdd(&bins[bin], counts[bin]);
}

int main() {
  Random random(4);
  std::vector<unsigned char> data(kCount);
  for (unsigned char& value : data) value = random.below(1 + random.below(kBins));
  unsigned char* bytes = to_device(data);
  unsigned* bins = device_zeros<unsigned>(2 * kBins);
  histogram_global<<<blocks_for(kCount, 256), 256>>>(bytes, bins, kCount);
  histogram_shared<<<512, 256>>>(reinterpret_cast<uchar4*>(bytes), bins + kBins, kCount / 4);
  finish();
}
