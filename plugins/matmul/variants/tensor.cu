// Tensor cores multiply halves many times faster than other cores do floats. With each float split
// into a high and a low half, three such products give float accuracy: high * high + (high * low +
// low * high) / 2048.
#include <cuda_pipeline.h>
#include <mma.h>

#include <gpulab/cuda_check.hpp>

#include "halves.cuh"

namespace wmma = nvcuda::wmma;

constexpr int rows = 4, columns = 4;  // fragments of 16 by 16, in one warp
constexpr int warps_down = 2, warps_across = 2, threads = 32 * warps_down * warps_across;
constexpr int height = 16 * rows * warps_down, width = 16 * columns * warps_across, depth = 32,
              stages = 2;

using FromA = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using FromB = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

// The high halves, then the low ones. The 8 spreads the rows over the banks.
struct Tiles {
  half a[2][height][depth + 8], b[2][depth][width + 8];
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
__device__ void multiply(const Tiles& tiles, int top, int left, Sums (&sums)[rows][columns]) {
  constexpr int steps = depth / 16;
  FromB b[columns][steps][2];
#pragma unroll
  for (int at = 0; at < columns * steps * 2; ++at) {
    const int j = at / (2 * steps), s = at / 2 % steps, part = at % 2;
    wmma::load_matrix_sync(b[j][s][part], &tiles.b[part][16 * s][left + 16 * j], width + 8);
  }
#pragma unroll
  for (int i = 0; i < rows; ++i) {
    FromA a[steps][2];
#pragma unroll
    for (int at = 0; at < steps * 2; ++at)
      wmma::load_matrix_sync(a[at / 2][at % 2], &tiles.a[at % 2][top + 16 * i][16 * (at / 2)],
                             depth + 8);
#pragma unroll
    for (int j = 0; j < columns; ++j) {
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

__global__ void __launch_bounds__(threads, 2)
    product(Halves a, Halves b, float* __restrict__ c, int m, int n) {
  extern __shared__ __align__(128) Tiles tiles[];
  const int warp = threadIdx.x / 32, top = warp / warps_across * 16 * rows,
            left = warp % warps_across * 16 * columns;
  const int count = a.columns / depth;
  const auto fetch_tiles = [&](int t) {
    if (t < count) {
      fetch(tiles[t % stages].a, a, blockIdx.y * height, t * depth);
      fetch(tiles[t % stages].b, b, t * depth, blockIdx.x * width);
    }
    __pipeline_commit();
  };

  Sums sums[rows][columns];
#pragma unroll
  for (int at = 0; at < rows * columns; ++at)
    wmma::fill_fragment(sums[at / columns][at % columns], 0);
  for (int t = 0; t < stages - 1; ++t) fetch_tiles(t);
  for (int t = 0; t < count; ++t) {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();  // tile t has arrived, and nobody still reads the one before
    fetch_tiles(t + stages - 1);
    multiply(tiles[t % stages], top, left, sums);
  }
  __syncthreads();

  // Which lane holds which element of a fragment is a secret, so they go through shared memory.
  float* staged = reinterpret_cast<float*>(tiles) + warp * 256;
#pragma unroll
  for (int at = 0; at < rows * columns; ++at) {
    wmma::store_matrix_sync(staged, sums[at / columns][at % columns], 16, wmma::mem_row_major);
    __syncwarp();
    for (int e = threadIdx.x % 32; e < 256; e += 32) {
      const int row = blockIdx.y * height + top + at / columns * 16 + e / 16,
                column = blockIdx.x * width + left + at % columns * 16 + e % 16;
      const int exponent = scale_exponent(a.largest[row]) + scale_exponent(b.largest[column]);
      if (row < m && column < n)
        c[std::ptrdiff_t{row} * n + column] = scalbnf(staged[e], -exponent);
    }
    __syncwarp();
  }
}

// Room for one matrix's halves. It is kept, since allocating takes longer than the product.
struct Room {
  char* data = nullptr;
  std::size_t bytes = 0;

  Halves take(int down, int across) {
    const std::size_t count = std::size_t(down) * across,
                      needed = (count + down + across) * sizeof(float);
    if (needed > bytes) {
      CUDA_CHECK(cudaFree(data));
      CUDA_CHECK(cudaMalloc(&data, bytes = needed));
    }
    half* high = reinterpret_cast<half*>(data);
    return {high, high + count, reinterpret_cast<float*>(high + 2 * count), down, across};
  }
};

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  static Room for_a, for_b;
  const auto round_up = [](int size, int unit) { return (size + unit - 1) / unit * unit; };
  const Halves split_a = for_a.take(round_up(m, height), round_up(k, depth)),
               split_b = for_b.take(round_up(k, depth), round_up(n, width));
  split_into<true>(split_a, a, m, k);
  split_into<false>(split_b, b, k, n);
  CUDA_CHECK(cudaFuncSetAttribute(product, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  stages * sizeof(Tiles)));
  product<<<dim3(split_b.columns / width, split_a.rows / height), threads,
            stages * sizeof(Tiles)>>>(split_a, split_b, c, m, n);
  CUDA_CHECK(cudaGetLastError());
}
