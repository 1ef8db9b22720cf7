// How a block learns the sum of all tiles before its own, within one launch. It posts its tile's
// total at once. Then it adds up the posts before its own, back to one that is already a whole
// prefix, and posts its own prefix for those that follow.
#pragma once

#include "block_scan.cuh"

// The state and the sum share one word, so that neither can be seen without the other.
using Post = unsigned long long;
constexpr Post nothing_yet = 0, own_total = 1ULL << 32, whole_prefix = 2ULL << 32;

__device__ inline Post state_of(Post post) { return post >> 32 << 32; }

// Tiles go to blocks in the order in which those start, so a block waits only for ones that run.
// The counter is the word after the last tile's.
__device__ inline int take_tile(Post* posts) {
  __shared__ int tile;
  if (threadIdx.x == 0) tile = static_cast<int>(atomicAdd(posts + gridDim.x, Post{1}));
  __syncthreads();
  return tile;
}

// For a whole warp, which looks at 32 posts at a time.
__device__ inline int add_earlier_posts(const volatile Post* posts, int tile) {
  const int lane = threadIdx.x;
  int sum = 0;
  for (int nearest = tile - 1;; nearest -= warp) {
    Post post = whole_prefix;
    do {
      if (nearest - lane >= 0) post = posts[nearest - lane];
    } while (__any_sync(all_lanes, state_of(post) == nothing_yet));
    const unsigned are_whole = __ballot_sync(all_lanes, state_of(post) == whole_prefix);
    const bool counts = are_whole == 0 || lane < __ffs(are_whole);
    sum +=
        __shfl_sync(all_lanes, warp_inclusive_scan(counts ? static_cast<int>(post) : 0), warp - 1);
    if (are_whole != 0) return sum;
  }
}

__device__ inline int sum_before(Post* posts, int tile, int total) {
  __shared__ int before;
  if (threadIdx.x < warp) {
    if (threadIdx.x == 0) atomicExch(posts + tile, own_total | static_cast<unsigned>(total));
    const int sum = add_earlier_posts(posts, tile);
    if (threadIdx.x == 0) {
      atomicExch(posts + tile, whole_prefix | static_cast<unsigned>(sum + total));
      before = sum;
    }
  }
  __syncthreads();
  return before;
}

inline Post* new_posts(std::size_t tiles) {
  Post* posts = nullptr;
  CUDA_CHECK(cudaMalloc(&posts, (tiles + 1) * sizeof(Post)));
  CUDA_CHECK(cudaMemset(posts, 0, (tiles + 1) * sizeof(Post)));
  return posts;
}
