// On Hopper the threads only give orders. A copy engine moves whole tiles, and the tensor cores
// read them straight from shared memory, for a warpgroup of four warps at once. So the warps
// specialize: one thread keeps a ring of stages full, and two warpgroups empty it.
#include "halves.cuh"
#include "hopper_instructions.cuh"

constexpr int side = 128, depth = 64, tile_halves = side * depth, stages = 3;
constexpr int warpgroup = 128, consumers = 2 * warpgroup, threads = consumers + warpgroup;

// Tensor cores read squares of 8 by 8. The split leaves each tile in one piece and in that order,
// so that a plain copy fetches it. `outer` is a row of a or a column of b, and `step` is along k.
struct InSquares {
  __device__ static std::ptrdiff_t square(int outer, int step, int k) {
    const std::ptrdiff_t tile = std::ptrdiff_t{outer / side} * (k / depth) + step / depth;
    return tile * tile_halves + (outer % side / 8 * (depth / 8) + step % depth / 8) * 64;
  }
  __device__ static std::ptrdiff_t in_a(const Halves& a, int row, int column) {
    return square(row, column, a.columns) + row % 8 * 8;
  }
  __device__ static std::ptrdiff_t in_b(const Halves& b, int row, int column) {
    return square(column, row, b.rows) + row % 8 * 8;
  }
};

struct Stage {
  half a_high[tile_halves], a_low[tile_halves], b_high[tile_halves], b_low[tile_halves];
};

struct Ring {
  Stage stage[stages];
  Barrier filled[stages], emptied[stages];
};

__device__ void produce(Ring& ring, const Factors& factors, int count) {
  for (int t = 0; t < count; ++t) {
    Stage& stage = ring.stage[t % stages];
    Barrier& filled = ring.filled[t % stages];
    if (t >= stages) ring.emptied[t % stages].wait_for_end_of(t / stages - 1);
    const std::ptrdiff_t in_a = (std::ptrdiff_t{blockIdx.y} * count + t) * tile_halves;
    const std::ptrdiff_t in_b = (std::ptrdiff_t{blockIdx.x} * count + t) * tile_halves;
    filled.arrive_and_expect(sizeof stage);
    bulk_copy(stage.a_high, factors.a.high + in_a, filled);
    bulk_copy(stage.a_low, factors.a.low + in_a, filled);
    bulk_copy(stage.b_high, factors.b.high + in_b, filled);
    bulk_copy(stage.b_low, factors.b.low + in_b, filled);
  }
}

// As in tensor.cu, the large products are summed for one tile only. The small ones go on to the
// end, since what they lose is divided by 2048. While one warpgroup adds, the other multiplies.
__device__ Sums consume(Ring& ring, int count, int top) {
  Sums sums, large, small;
  for (int t = 0; t < count; ++t) {
    const Stage& stage = ring.stage[t % stages];
    ring.filled[t % stages].wait_for_end_of(t / stages);
    begin_products();
#pragma unroll
    for (int step = 0; step < depth; step += 16) {
      const auto part = [&](const half* tile, int outer) {
        constexpr int square_bytes = 64 * sizeof(half);
        return describe(tile + outer * depth + step * 8, square_bytes, depth / 8 * square_bytes);
      };
      start_product(large, part(stage.a_high, top), part(stage.b_high, 0), step > 0);
      start_product(small, part(stage.a_high, top), part(stage.b_low, 0), true);
      start_product(small, part(stage.a_low, top), part(stage.b_high, 0), true);
    }
    finish_products(large, small);
    ring.emptied[t % stages].arrive();
    for (int e = 0; e < Sums::count; ++e) sums.at[e] += large.at[e];
  }
  for (int e = 0; e < Sums::count; ++e) sums.at[e] += small.at[e] / low_factor;
  return sums;
}

__global__ void __launch_bounds__(threads, 1)
    product(Factors factors, float* __restrict__ c, int m, int n) {
  extern __shared__ __align__(128) char shared[];
  Ring& ring = *reinterpret_cast<Ring*>(shared);
  if (threadIdx.x < stages) {
    ring.filled[threadIdx.x].init(1);
    ring.emptied[threadIdx.x].init(consumers);
  }
  __syncthreads();
  const int count = factors.a.columns / depth;
  if (threadIdx.x >= consumers) {
    lower_registers_to<40>();
    if (threadIdx.x == consumers) produce(ring, factors, count);
  } else {
    raise_registers_to<232>();
    const int top = threadIdx.x / warpgroup * 64;
    const Sums sums = consume(ring, count, top);
#pragma unroll
    for (int e = 0; e < Sums::count; ++e) {
      const int row = blockIdx.y * side + top + Sums::row(e);
      const int column = blockIdx.x * side + Sums::column(e);
      const float value = factors.unscaled(sums.at[e], row, column);
      if (row < m && column < n) c[std::ptrdiff_t{row} * n + column] = value;
    }
  }
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const Factors factors = split_factors<InSquares>({a, m, k}, {b, k, n}, side, depth);
  CUDA_CHECK(
      cudaFuncSetAttribute(product, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Ring)));
  const dim3 grid(factors.b.columns / side, factors.a.rows / side);
  product<<<grid, threads, sizeof(Ring)>>>(factors, c, m, n);
  CUDA_CHECK(cudaGetLastError());
}
