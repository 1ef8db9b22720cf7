// A block keeps its tile in registers while it finds out where that starts, so each value is read
// once and written once, as in a copy. The tiles are large, since looking back takes time.
#include "look_back.cuh"

constexpr int for_a_thread = 32, tile_size = block * for_a_thread;

// Each warp has a stretch of the tile, which it goes through in rows.
__device__ std::size_t start_of_warp(int tile) {
  return std::size_t{tile_size} * tile + threadIdx.x / warp * warp * for_a_thread;
}

__device__ int4 load_four(const int* x, std::size_t i, std::size_t n) {
  if (i + 3 < n) return *reinterpret_cast<const int4*>(x + i);
  return {i < n ? x[i] : 0, i + 1 < n ? x[i + 1] : 0, i + 2 < n ? x[i + 2] : 0, 0};
}

__device__ void store_four(int* sums, std::size_t i, std::size_t n, int4 four) {
  if (i + 3 < n) {
    *reinterpret_cast<int4*>(sums + i) = four;
    return;
  }
  if (i < n) sums[i] = four.x;
  if (i + 1 < n) sums[i + 1] = four.y;
  if (i + 2 < n) sums[i + 2] = four.z;
}

__global__ void scan_tiles(const int* x, int* sums, Post* posts, std::size_t n) {
  constexpr int rows = for_a_thread / 4;
  const int tile = take_tile(posts);
  const std::size_t first = start_of_warp(tile) + threadIdx.x % warp * 4;
  int4 fours[rows];
#pragma unroll
  for (int row = 0; row < rows; ++row) fours[row] = load_four(x, first + row * warp * 4, n);
  int total = 0;
#pragma unroll
  for (int4& four : fours) {
    const int own = four.x + four.y + four.z + four.w, with_own = warp_inclusive_scan(own);
    const int before = total + with_own - own;
    four = {before, before + four.x, before + four.x + four.y, before + own - four.w};
    total += __shfl_sync(all_lanes, with_own, warp - 1);
  }
  const WarpStart in_tile = scan_warps(total);
  const int start = sum_before(posts, tile, in_tile.total) + in_tile.before;
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    const int4 four = fours[row];
    store_four(sums, first + row * warp * 4, n,
               {start + four.x, start + four.y, start + four.z, start + four.w});
  }
}

void scan(const int* x, int* sums, std::size_t n) {
  const std::size_t tiles = (n + tile_size - 1) / tile_size;
  Post* posts = new_posts(tiles);
  scan_tiles<<<tiles, block>>>(x, sums, posts, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(posts));
}

// A scan of flags needs no sums: a ballot has a bit for each lane, and those are counted.
__global__ void compact_tiles(const int* x, int* kept, Post* posts, std::size_t n) {
  const int tile = take_tile(posts), lane = threadIdx.x % warp;
  const std::size_t first = start_of_warp(tile) + lane;
  int values[for_a_thread];
  int own = 0;
#pragma unroll
  for (int row = 0; row < for_a_thread; ++row) {
    values[row] = first + row * warp < n ? x[first + row * warp] : 0;
    own += values[row] > 0 ? 1 : 0;
  }
  const WarpStart in_tile = scan_warps(warp_inclusive_scan(own));
  int place = sum_before(posts, tile, in_tile.total) + in_tile.before;
#pragma unroll
  for (const int value : values) {
    const unsigned flags = __ballot_sync(all_lanes, value > 0);
    if (value > 0) kept[place + __popc(flags & ((1U << lane) - 1))] = value;
    place += __popc(flags);
  }
}

std::size_t compact(const int* x, int* kept, std::size_t n) {
  const std::size_t tiles = (n + tile_size - 1) / tile_size;
  Post* posts = new_posts(tiles);
  compact_tiles<<<tiles, block>>>(x, kept, posts, n);
  Post last = 0;
  CUDA_CHECK(cudaMemcpy(&last, posts + tiles - 1, sizeof last, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(posts));
  return static_cast<unsigned>(last);
}
