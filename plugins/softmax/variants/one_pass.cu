// A row fits in a block's registers. So it is loaded once and not three times, and each exponential
// is worked out once and not twice.
#include "block_reduce.cuh"
#include "halves.cuh"

constexpr int for_a_thread = 32, largest_block = 1024;

template <int width>
__global__ void __launch_bounds__(largest_block)
    normalize(const __half* x, __half* y, int columns) {
  constexpr int loads = for_a_thread / width;
  const auto* in = reinterpret_cast<const Halves<width>*>(x + blockIdx.x * columns);
  auto* out = reinterpret_cast<Halves<width>*>(y + blockIdx.x * columns);
  float values[loads][width];
  float largest = -INFINITY, sum = 0;
#pragma unroll
  for (int load = 0; load < loads; ++load) {
    const int j = load * blockDim.x + threadIdx.x;
    const bool is_inside = j * width < columns;
    const Halves<width> halves = in[is_inside ? j : 0];
#pragma unroll
    for (int k = 0; k < width; ++k) {
      values[load][k] = is_inside ? __half2float(halves.at[k]) : -INFINITY;  // its exponential is 0
      largest = fmaxf(largest, values[load][k]);
    }
  }
  largest = block_reduce<Maximum>(largest);
#pragma unroll
  for (int v = 0; v < for_a_thread; ++v) {
    float& value = values[v / width][v % width];
    value = __expf(value - largest);
    sum += value;
  }
  const float scale = 1 / block_reduce<Sum>(sum);
#pragma unroll
  for (int load = 0; load < loads; ++load) {
    const int j = load * blockDim.x + threadIdx.x;
    Halves<width> halves;
#pragma unroll
    for (int k = 0; k < width; ++k) halves.at[k] = __float2half(values[load][k] * scale);
    if (j * width < columns) out[j] = halves;
  }
}

void softmax(const __half* x, __half* y, int rows, int columns) {
  const int warps = (columns + warp * for_a_thread - 1) / (warp * for_a_thread);
  const auto kernel = columns % 8 == 0 ? normalize<8> : normalize<1>;
  kernel<<<rows, warps * warp>>>(x, y, columns);
  CUDA_CHECK(cudaGetLastError());
}
