// Each warp has a tile of its own, shaped so that its lanes share their reads of shared memory, 16
// bytes at a time. And nothing is waited for: the next values are always on their way while the
// present ones are multiplied.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int rows = 8, columns = 8;  // of c, in one thread
constexpr int lanes_across = 8, lanes_down = 32 / lanes_across, warps_down = 4, warps_across = 2;
constexpr int height = rows * lanes_down * warps_down,
              width = columns * lanes_across * warps_across, depth = 8;
constexpr int threads = 32 * warps_down * warps_across;

struct Tiles {
  float a[depth][height + 4];  // transposed, so that a thread's rows lie together; the 4 spreads
                               // the stores over the banks
  float b[depth][width];
};

// One thread's share of the tiles, on its way from global to shared memory. A load is of `Wide`
// floats.
template <int Wide>
struct Loader {
  struct alignas(4 * Wide) Piece {
    float at[Wide];
  };
  static constexpr int a_pieces = height * depth / Wide / threads, a_apart = height / a_pieces;
  static constexpr int b_pieces = width * depth / Wide / threads, b_apart = depth / b_pieces;

  const int a_row = threadIdx.x * Wide / depth, a_step = threadIdx.x * Wide % depth;
  const int b_step = threadIdx.x * Wide / width, b_column = threadIdx.x * Wide % width;
  const float *from_a[a_pieces], *from_b;
  Piece a[a_pieces], b[b_pieces];

  // Beyond an edge it reads the last row or column again. What comes of those is never stored.
  __device__ Loader(const float* all_a, const float* all_b, int m, int n, int k, int first) {
    for (int p = 0; p < a_pieces; ++p)
      from_a[p] = all_a +
                  std::ptrdiff_t{min(int(blockIdx.y) * height + a_row + p * a_apart, m - 1)} * k +
                  first + a_step;
    from_b = all_b + std::ptrdiff_t{first + b_step} * n +
             min(int(blockIdx.x) * width + b_column, n - Wide);
  }

  // The first `skipped` steps are zeros.
  __device__ void load(int n, int skipped) {
    for (int p = 0; p < a_pieces; ++p) {
      a[p] =
          skipped == 0 || a_step >= skipped ? *reinterpret_cast<const Piece*>(from_a[p]) : Piece{};
      from_a[p] += depth;
    }
    for (int p = 0; p < b_pieces; ++p) {
      b[p] = skipped == 0 || b_step + p * b_apart >= skipped
                 ? *reinterpret_cast<const Piece*>(from_b + p * b_apart * n)
                 : Piece{};
    }
    from_b += depth * n;
  }

  __device__ void store(Tiles& tiles) const {
    for (int p = 0; p < a_pieces; ++p) {
      for (int w = 0; w < Wide; ++w) tiles.a[a_step + w][a_row + p * a_apart] = a[p].at[w];
    }
    for (int p = 0; p < b_pieces; ++p)
      *reinterpret_cast<Piece*>(&tiles.b[b_step + p * b_apart][b_column]) = b[p];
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
    for (int j = 0; j < columns; ++j) {
      for (int turn = 0; turn < rows; ++turn) {
        const int i = j % 2 ? rows - 1 - turn : turn;
        sums[i][j] += a[i] * b[j];
      }
    }
  }
};

template <int Wide>
__global__ void __launch_bounds__(threads, 2)
    product(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int m,
            int n, int k) {
  __shared__ __align__(16) Tiles tiles[2];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int top =
      warp / warps_across * rows * lanes_down + (lane / (2 * lanes_across) * 2 + lane % 2) * 4;
  const int left = warp % warps_across * columns * lanes_across + lane / 2 % lanes_across * 4;

  // The short tile comes first, so that the loop has no edge to test for.
  const int skipped = (depth - k % depth) % depth;
  Loader<Wide> loader(a, b, m, n, k, -skipped);
  loader.load(n, skipped);
  loader.store(tiles[0]);
  __syncthreads();

  float sums[rows][columns] = {};
  Step steps[2];
  steps[0].read(tiles[0], 0, top, left);
  for (int left_over = (k + skipped) / depth - 1, now = 0; left_over >= 0; --left_over) {
    if (left_over > 0) loader.load(n, 0);
#pragma unroll
    for (int step = 0; step < depth; ++step) {
      if (step == depth - 1) {
        now ^= 1;
        loader.store(tiles[now]);
        __syncthreads();  // one is enough, since the tiles that are read are never the ones that
                          // are written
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
  const auto kernel = n % 4 == 0 && k % 4 == 0 ? product<4> : product<1>;
  kernel<<<grid, threads>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
