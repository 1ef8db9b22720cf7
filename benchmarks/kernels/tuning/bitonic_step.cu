// Take one compare-and-swap step of a bitonic sorting network, in place.
#include "../inputs.cuh"

constexpr int kCount = 1 << 24;
constexpr int kRun = 64;
constexpr int kGap = 4;

// One thread for each key: half of them idle, and the rest swap only when they must.
__global__ void bitonic_per_key(int* keys, int run, int gap) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int partner = i ^ gap;
  if (partner < i) return;
  bool ascending = (i & run) == 0;
  int first = keys[i];
  int second = keys[partner];
  if ((first > second) == ascending) {
    keys[i] = second;
    keys[partner] = first;
  }
}

// Every thread loads one key and gets its partner's by a shuffle; the gap is below 32.
__global__ void bitonic_shuffled(int* keys, int run, int gap) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int own = keys[i];
  int other = __shfl_xor_sync(kAllLanes, own, gap);
  bool keeps_smaller = ((i & run) == 0) == ((i & gap) == 0);
  keys[i] = keeps_smaller ? min(own, other) : max(own, other);
}

int main() {
  Random random(28);
  std::vector<int> keys = random.ints(kCount, 1 << 30);
  bitonic_per_key<<<kCount / 256, 256>>>(to_device(keys), kRun, kGap);
  bitonic_shuffled<<<kCount / 1024, 1024>>>(to_device(keys), kRun, kGap);
  finish();
}
