// Take the inclusive prefix sums of each segment of 512 integers.
#include "../inputs.cuh"

constexpr int kSegment = 512;
constexpr int kSegments = 20000;

// Every element adds the one a doubling distance behind it, between two shared buffers.
__global__ void scan_doubling(const int* in, int* out) {
  __shared__ int sums[2][kSegment];
  int t = threadIdx.x;
  int i = blockIdx.x * kSegment + t;
  int current = 0;
  sums[current][t] = in[i];
  __syncthreads();
  for (int gap = 1; gap < kSegment; gap *= 2) {
    int sum = sums[current][t];
    if (t >= gap) sum += sums[current][t - gap];
    current = 1 - current;
    sums[current][t] = sum;
    __syncthreads();
  }
  out[i] = sums[current][t];
}

// Sweeps up a tree and back down: fewer additions, but strided use of shared memory.
__global__ void scan_tree(const int* in, int* out, int length) {
  extern __shared__ int tree[];
  int t = threadIdx.x;
  int first = blockIdx.x * length;
  for (int i = t; i < length; i += blockDim.x) tree[i] = in[first + i];
  for (int gap = 1; gap < length; gap *= 2) {
    __syncthreads();
    int i = 2 * gap * (t + 1) - 1;
    if (i < length) tree[i] += tree[i - gap];
  }
  for (int gap = length / 4; gap > 0; gap /= 2) {
    __syncthreads();
    int i = 2 * gap * (t + 1) - 1;
    if (i + gap < length) tree[i + gap] += tree[i];
  }
  __syncthreads();
  for (int i = t; i < length; i += blockDim.x) out[first + i] = tree[i];
}

// One warp walks along a segment, scanning 32 elements at a time by shuffles.
__global__ void scan_shuffled(const int* __restrict__ in, int* __restrict__ out) {
  int segment = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;
  int lane = threadIdx.x % kWarp;
  int carry = 0;
  for (int start = 0; start < kSegment; start += kWarp) {
    int i = segment * kSegment + start + lane;
    int sum = in[i];
#pragma unroll
    for (int gap = 1; gap < kWarp; gap *= 2) {
      int behind = __shfl_up_sync(kAllLanes, sum, gap);
      if (lane >= gap) sum += behind;
    }
    out[i] = carry + sum;
    carry += __shfl_sync(kAllLanes, sum, kWarp - 1);
  }
}

int main() {
  Random random(23);
  int* in = to_device(random.ints(kSegments * kSegment, 1000));
  int* out = device_zeros<int>(kSegments * kSegment);
  scan_doubling<<<kSegments, kSegment>>>(in, out);
  scan_tree<<<kSegments, kSegment / 2, kSegment * sizeof(int)>>>(in, out, kSegment);
  scan_shuffled<<<kSegments / 4, 4 * kWarp>>>(in, out);
  finish();
}
