#include <cub/cub.cuh>

#include "../helpers.cuh"

__global__ void in_a_block(const int* in, int* out) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage for_reduce;
  using Scan = cub::BlockScan<int, 64>;
  using Load = cub::BlockLoad<int, 64, 2, cub::BLOCK_LOAD_TRANSPOSE>;
  __shared__ Scan::TempStorage for_scan;
  __shared__ Load::TempStorage for_load;
  __shared__ cub::WarpReduce<int>::TempStorage for_warps[2];
  int items[2], total = 0;
  Load(for_load).Load(in, items, 100, -1);
  const int sum = Reduce(for_reduce).Sum(items);
  const int of_warp = cub::WarpReduce<int>(for_warps[threadIdx.x / 32]).Sum(items[0]);
  Scan(for_scan).ExclusiveSum(items, items, total);
  out[threadIdx.x] =
      items[1] + total + (threadIdx.x == 0 ? sum : 0) + (threadIdx.x % 32 == 0 ? of_warp : 0);
}

struct IsOdd {
  __device__ bool operator()(int value) const { return value % 2 == 1; }
};

template <class Call>
void twice(Call call) {
  void* storage = nullptr;
  size_t bytes = 0;
  call(storage, bytes);
  cudaMalloc(&storage, bytes);
  SHOW(call(storage, bytes));
}

int main() {
  int *in = counting<int>(1000), *out = counting<int>(1000), *more = counting<int>(1000);
  in_a_block<<<1, 64>>>(in, out);
  print(out, 64);
  twice([&](void* room, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(room, bytes, in, out, 1000);
  });
  print(out, 1000);
  twice([&](void* room, size_t& bytes) {
    return cub::DeviceRadixSort::SortKeysDescending(room, bytes, out, more, 1000, 2, 7);
  });
  print(more, 1000);
  twice([&](void* room, size_t& bytes) {
    return cub::DeviceSelect::If(room, bytes, more, out, in, 1000, IsOdd());
  });
  twice([&](void* room, size_t& bytes) {
    return cub::DeviceReduce::Max(room, bytes, out, in + 1, 400);
  });
  twice([&](void* room, size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(room, bytes, more, in + 2, 8, 0, 400000, 1000);
  });
  print(in, 12);
}
