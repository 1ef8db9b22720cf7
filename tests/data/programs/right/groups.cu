#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "../helpers.cuh"

namespace cg = cooperative_groups;

__device__ int sum_in_shared(cg::thread_group group, int* room, int value) {
  const int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    room[rank] = value;
    group.sync();
    if (rank < half) value += room[rank + half];
    group.sync();
  }
  return rank == 0 ? value : -1;
}

__global__ void test(int* out) {
  __shared__ int room[128];
  __shared__ cg::block_tile_memory<128> memory;
  const cg::thread_block block = cg::this_thread_block(memory);
  const auto eight = cg::tiled_partition<8>(block);
  const auto warp = cg::tiled_partition<32>(block);
  const int rank = block.thread_rank();
  int* own = out + rank;
  own[0] = sum_in_shared(block, room, rank);
  own[128] = sum_in_shared(cg::tiled_partition(block, 16), room + rank / 16 * 16, rank);
  own[256] = eight.shfl_down(rank, 3) + 1000 * eight.shfl_up(rank, 2) + eight.meta_group_rank();
  own[384] = eight.ballot(rank % 3 == 0) + 1000 * eight.shfl_xor(rank, 5);
  own[512] = cg::inclusive_scan(warp, rank) + cg::exclusive_scan(eight, rank);
  own[640] = cg::reduce(cg::binary_partition(warp, rank % 3 == 0), rank, cg::plus<int>());
  own[768] = cg::reduce(cg::labeled_partition(warp, rank % 5), rank, cg::greater<int>());
  own[896] = cg::reduce(cg::tiled_partition<64>(block), rank, cg::plus<int>());
}

int main() {
  int* out = counting<int>(1024);
  test<<<1, dim3(16, 8)>>>(out);
  for (int part = 0; part < 8; ++part) print(out + 128 * part, 128);
}
