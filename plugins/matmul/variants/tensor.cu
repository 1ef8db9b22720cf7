// Tensor cores multiply halves many times faster than other cores do floats. With each float split
// into a high and a low half, three such products give float accuracy: high * high + (high * low +
// low * high) / 2048.
#include <cuda_pipeline.h>
#include <mma.h>

#include "halves.cuh"

namespace wmma = nvcuda::wmma;

using FromA = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using FromB = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

constexpr int threads = 4 * 32;

// A block has 2 by 2 warps, and a warp `Each` by `Each` fragments of 16 by 16.
template <int Each>
struct Tiles {
  static constexpr int side = 2 * 16 * Each, depth = 128 / Each;
  // The high halves, then the low ones. The 8 spreads the rows over the banks.
  half a[2][side][depth + 8], b[2][depth][side + 8];
};

struct RowByRow {
  __device__ static std::ptrdiff_t in_a(const Halves& a, int row, int column) {
    return std::ptrdiff_t{row} * a.columns + column;
  }
  __device__ static std::ptrdiff_t in_b(const Halves& b, int row, int column) {
    return in_a(b, row, column);
  }
};

// Starts copying a tile to shared memory, 16 bytes at a time.
template <int Rows, int Padded>
__device__ void fetch(half (&tile)[2][Rows][Padded], const Halves& from, int top, int left) {
  constexpr int in_a_row = (Padded - 8) / 8;
  const int row = threadIdx.x / in_a_row, column = threadIdx.x % in_a_row * 8;
#pragma unroll
  for (int down = 0; down < Rows; down += threads / in_a_row) {
    const std::ptrdiff_t at = std::ptrdiff_t{top + row + down} * from.columns + left + column;
    __pipeline_memcpy_async(&tile[0][row + down][column], from.high + at, 16);
    __pipeline_memcpy_async(&tile[1][row + down][column], from.low + at, 16);
  }
}

// Tensor cores round towards zero, which would add up. So they sum one tile only, and ordinary
// additions do the rest.
template <int Each>
__device__ void multiply(const Tiles<Each>& tiles, int top, int left, Sums (&sums)[Each][Each]) {
  constexpr int side = Tiles<Each>::side, depth = Tiles<Each>::depth, steps = depth / 16;
  FromB b[Each][steps][2];
#pragma unroll
  for (int at = 0; at < Each * steps * 2; ++at) {
    const int j = at / (2 * steps), s = at / 2 % steps, part = at % 2;
    wmma::load_matrix_sync(b[j][s][part], &tiles.b[part][16 * s][left + 16 * j], side + 8);
  }
#pragma unroll
  for (int i = 0; i < Each; ++i) {
    FromA a[steps][2];
#pragma unroll
    for (int at = 0; at < steps * 2; ++at)
      wmma::load_matrix_sync(a[at / 2][at % 2], &tiles.a[at % 2][top + 16 * i][16 * (at / 2)],
                             depth + 8);
#pragma unroll
    for (int j = 0; j < Each; ++j) {
      Sums large, small;
      wmma::fill_fragment(large, 0);
      wmma::fill_fragment(small, 0);
#pragma unroll
      for (int s = 0; s < steps; ++s) {
        wmma::mma_sync(small, a[s][0], b[j][s][1], small);
        wmma::mma_sync(large, a[s][0], b[j][s][0], large);
        wmma::mma_sync(small, a[s][1], b[j][s][0], small);
      }
#pragma unroll
      for (int e = 0; e < Sums::num_elements; ++e)
        sums[i][j].x[e] += fmaf(small.x[e], 1 / low_factor, large.x[e]);
    }
  }
}

template <int Each>
__global__ void __launch_bounds__(threads, 2)
    product(Factors factors, float* __restrict__ c, int m, int n) {
  constexpr int side = Tiles<Each>::side, depth = Tiles<Each>::depth;
  extern __shared__ __align__(128) char shared[];
  auto* tiles = reinterpret_cast<Tiles<Each>*>(shared);
  const int warp = threadIdx.x / 32, top = warp / 2 * 16 * Each, left = warp % 2 * 16 * Each;
  const int count = factors.a.columns / depth;
  const auto fetch_tiles = [&](int t) {
    fetch(tiles[t % 2].a, factors.a, blockIdx.y * side, t * depth);
    fetch(tiles[t % 2].b, factors.b, t * depth, blockIdx.x * side);
    __pipeline_commit();
  };

  Sums sums[Each][Each];
#pragma unroll
  for (int at = 0; at < Each * Each; ++at) wmma::fill_fragment(sums[at / Each][at % Each], 0);
  fetch_tiles(0);
  for (int t = 0; t < count; ++t) {
    __pipeline_wait_prior(0);
    __syncthreads();  // tile t has arrived, and nobody still reads the one before
    if (t + 1 < count) fetch_tiles(t + 1);
    multiply(tiles[t % 2], top, left, sums);
  }
  __syncthreads();

  // Which lane holds which element of a fragment is a secret, so they go through shared memory.
  float* staged = reinterpret_cast<float*>(shared) + warp * 256;
#pragma unroll
  for (int at = 0; at < Each * Each; ++at) {
    wmma::store_matrix_sync(staged, sums[at / Each][at % Each], 16, wmma::mem_row_major);
    __syncwarp();
    for (int e = threadIdx.x % 32; e < 256; e += 32) {
      const int row = blockIdx.y * side + top + at / Each * 16 + e / 16,
                column = blockIdx.x * side + left + at % Each * 16 + e % 16;
      const float value = factors.unscaled(staged[e], row, column);
      if (row < m && column < n) c[std::ptrdiff_t{row} * n + column] = value;
    }
    __syncwarp();
  }
}

template <int Each>
void launch(const float* a, const float* b, float* c, int m, int n, int k) {
  constexpr int side = Tiles<Each>::side, bytes = 2 * sizeof(Tiles<Each>);
  const Factors factors = split_factors<RowByRow>({a, m, k}, {b, k, n}, side, Tiles<Each>::depth);
  CUDA_CHECK(
      cudaFuncSetAttribute(product<Each>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  const dim3 grid(factors.b.columns / side, factors.a.rows / side);
  product<Each><<<grid, threads, bytes>>>(factors, c, m, n);
  CUDA_CHECK(cudaGetLastError());
}

// Large tiles load less, but only if there are enough of them is every multiprocessor busy.
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  const bool fills_the_gpu = (m / 128.0) * (n / 128.0) >= 1.5 * multiprocessors;
  (fills_the_gpu ? launch<4> : launch<2>)(a, b, c, m, n, k);
}
