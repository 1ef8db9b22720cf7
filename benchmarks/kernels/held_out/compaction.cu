// Copy the values that are above a threshold into a dense list, in any order.
#include "../inputs.cuh"

constexpr int kValues = 1 << 24;
constexpr int kBlock = 256;
constexpr int kPerLane = 16;
constexpr float kThreshold = 0.4f;

// Each kept value takes its place from a global counter.
__global__ void keep_global_counter(const float* values, float* kept, int* count, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && values[i] > kThreshold) kept[atomicAdd(count, 1)] = values[i];
}

// A block fills a queue in shared memory, then reserves room for all of it at once.
__global__ void keep_block_queue(const float* values, float* kept, int* count, int n) {
  __shared__ float queue[kBlock];
  __shared__ int length, start;
  if (threadIdx.x == 0) length = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && values[i] > kThreshold) queue[atomicAdd(&length, 1)] = values[i];
  __syncthreads();
  if (threadIdx.x == 0) start = atomicAdd(count, length);
  __syncthreads();
  if (threadIdx.x < length) kept[start + threadIdx.x] = queue[threadIdx.x];
}

// A warp holds 512 values in registers, and ranks the kept ones with ballots.
__global__ void keep_warp_ballots(const float* values, float* kept, int* count, int n) {
  int lane = threadIdx.x % kWarp;
  int first = (blockIdx.x * blockDim.x + threadIdx.x - lane) * kPerLane + lane;
  float mine[kPerLane];
  int total = 0;
#pragma unroll
  for (int k = 0; k < kPerLane; ++k) {
    int i = first + k * kWarp;
    mine[k] = i < n ? values[i] : kThreshold;
    total += __popc(__ballot_sync(kAllLanes, mine[k] > kThreshold));
  }
  int place = 0;
  if (lane == 0) place = atomicAdd(count, total);
  place = __shfl_sync(kAllLanes, place, 0);
#pragma unroll
  for (int k = 0; k < kPerLane; ++k) {
    unsigned votes = __ballot_sync(kAllLanes, mine[k] > kThreshold);
    if (mine[k] > kThreshold) kept[place + __popc(votes & ((1u << lane) - 1))] = mine[k];
    place += __popc(votes);
  }
}

int main() {
  Random random(106);
  float* values = to_device(random.floats(kValues));
  float* kept = device_zeros<float>(kValues);
  unsigned blocks = blocks_for(kValues, kBlock);
  keep_global_counter<<<blocks, kBlock>>>(values, kept, device_zeros<int>(1), kValues);
  keep_block_queue<<<blocks, kBlock>>>(values, kept, device_zeros<int>(1), kValues);
  keep_warp_ballots<<<blocks / kPerLane, kBlock>>>(values, kept, device_zeros<int>(1), kValues);
  finish();
}
