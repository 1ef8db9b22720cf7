// Shared memory is still the limit, so each warp gets a tile of its own, shaped so that its lanes
// share their reads, 16 bytes at a time. Nearly every instruction is then a multiply-add.
#include <cuda_pipeline.h>

#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int rows = 8, columns = 8;  // of c, in one thread
constexpr int lanes_across = 8, lanes_down = 32 / lanes_across, warps_down = 2, warps_across = 2;
// A block is small, so that even a product of 1024 has 128 of them to fill a large GPU.
constexpr int height = rows * lanes_down * warps_down,
              width = columns * lanes_across * warps_across;
constexpr int depth = 16, stages = 2, threads = 32 * warps_down * warps_across;

struct Tiles {
  // Transposed, so that a thread's rows lie together. The 4 spreads the copies over the banks.
  float a[depth][height + 4];
  float b[depth][width];
};

// One thread's share of the copies. Those of b are of `Wide` floats. Beyond the last row of a it
// copies that again, and what comes of it is never stored. Beyond any other edge the tiles keep
// their zeros.
template <int Wide>
struct Loader {
  static constexpr int a_apart = threads / 8, a_rows = height / a_apart;
  static constexpr int b_across = Wide == 4 ? 32 : 16, b_apart = threads / b_across;

  const int a_row = threadIdx.x / 8, a_step = threadIdx.x % 8;
  const int b_step = threadIdx.x / b_across, b_column = threadIdx.x % b_across * Wide;
  const float *from_a[a_rows], *from_b;
  int columns_left;

  __device__ Loader(const float* a, const float* b, int m, int n, int k, int first) {
    for (int r = 0; r < a_rows; ++r) {
      const std::ptrdiff_t row = min(int(blockIdx.y) * height + a_row + r * a_apart, m - 1);
      from_a[r] = a + row * k + first + a_step;
    }
    const int column = int(blockIdx.x) * width + b_column;
    from_b = b + std::ptrdiff_t{first + b_step} * n + column;
    columns_left = n - column;
  }

  // The first `zeros` steps lie before the matrices.
  __device__ void fetch(Tiles& tiles, int n, int zeros) {
#pragma unroll
    for (int r = 0; r < a_rows; ++r) {
#pragma unroll
      for (int s = 0; s < depth; s += 8) {
        if (zeros > 0 && a_step + s < zeros) continue;
        __pipeline_memcpy_async(&tiles.a[a_step + s][a_row + r * a_apart], from_a[r] + s, 4);
      }
      from_a[r] += depth;
    }
#pragma unroll
    for (int s = 0; s < depth; s += b_apart) {
#pragma unroll
      for (int x = 0; x < width; x += b_across * Wide) {
        if (x >= columns_left || (zeros > 0 && b_step + s < zeros)) continue;
        __pipeline_memcpy_async(&tiles.b[b_step + s][b_column + x], from_b + s * n + x, 4 * Wide);
      }
    }
    from_b += depth * n;
  }
};

// What a thread multiplies in one step along k. Its rows and columns come in fours, with the other
// lanes' between.
struct Step {
  alignas(16) float a[rows], b[columns];

  __device__ void read(const Tiles& tiles, int step, int top, int left) {
    for (int i = 0; i < rows; i += 4)
      reinterpret_cast<float4&>(a[i]) =
          reinterpret_cast<const float4&>(tiles.a[step][top + i * lanes_down]);
    for (int j = 0; j < columns; j += 4)
      reinterpret_cast<float4&>(b[j]) =
          reinterpret_cast<const float4&>(tiles.b[step][left + j * lanes_across]);
  }

  // Up one column and down the next, so that each multiply shares a register with the one before.
  __device__ void add_to(float (&sums)[rows][columns]) const {
#pragma unroll
    for (int j = 0; j < columns; ++j) {
#pragma unroll
      for (int turn = 0; turn < rows; ++turn) {
        const int i = j % 2 ? rows - 1 - turn : turn;
        sums[i][j] += a[i] * b[j];
      }
    }
  }
};

template <int Wide>
__global__ void __launch_bounds__(threads, 3)
    product(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int m,
            int n, int k) {
  __shared__ __align__(16) Tiles tiles[stages];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  // The lanes zigzag over two rows at a time: 0 2 4 ... 14 above 1 3 5 ... 15, and the same for 16
  // to 31. Neighbouring lanes then want the same 16 bytes, which shared memory serves at once.
  const int top =
      warp / warps_across * rows * lanes_down + (lane / (2 * lanes_across) * 2 + lane % 2) * 4;
  const int left = warp % warps_across * columns * lanes_across + lane / 2 % lanes_across * 4;

  for (int at = threadIdx.x; at < stages * int{sizeof(Tiles) / sizeof(float4)}; at += threads)
    reinterpret_cast<float4*>(tiles)[at] = {};
  __syncthreads();

  // The short tile comes first, so that the loop has no edge to test for.
  const int zeros = (depth - k % depth) % depth, count = (k + zeros) / depth;
  Loader<Wide> loader(a, b, m, n, k, -zeros);
#pragma unroll
  for (int t = 0; t < stages - 1; ++t) {
    if (t < count) loader.fetch(tiles[t], n, t == 0 ? zeros : 0);
    __pipeline_commit();
  }
  __pipeline_wait_prior(stages - 2);
  __syncthreads();

  // A step is read while the one before it is multiplied.
  float sums[rows][columns] = {};
  Step steps[2];
  steps[0].read(tiles[0], 0, top, left);
  for (int t = 0, now = 0, before = stages - 1; t < count; ++t) {
    if (t + stages - 1 < count) loader.fetch(tiles[before], n, 0);
    __pipeline_commit();
#pragma unroll
    for (int step = 0; step < depth; ++step) {
      if (step == depth - 1) {
        before = now;
        now = now == stages - 1 ? 0 : now + 1;
        __pipeline_wait_prior(stages - 2);
        __syncthreads();  // the next tiles have arrived, and nobody still reads these
      }
      steps[(step + 1) % 2].read(tiles[now], (step + 1) % depth, top, left);
      steps[step % 2].add_to(sums);
    }
  }

#pragma unroll
  for (int i = 0; i < rows; ++i) {
    const int row = blockIdx.y * height + top + i / 4 * 4 * lanes_down + i % 4;
#pragma unroll
    for (int j = 0; j < columns; ++j) {
      const int column = blockIdx.x * width + left + j / 4 * 4 * lanes_across + j % 4;
      if (row < m && column < n) c[std::ptrdiff_t{row} * n + column] = sums[i][j];
    }
  }
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n + width - 1) / width, (m + height - 1) / height);
  const auto kernel = n % 4 == 0 ? product<4> : product<1>;
  kernel<<<grid, threads>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
