// A half is two bytes, so a warp that loads one for each lane fetches only 64. These take eight.
#include "block_reduce.cuh"
#include "halves.cuh"

constexpr int block = 256;

template <int width>
__global__ void normalize(const __half* x, __half* y, int columns) {
  const auto* in = reinterpret_cast<const Halves<width>*>(x + blockIdx.x * columns);
  auto* out = reinterpret_cast<Halves<width>*>(y + blockIdx.x * columns);
  float largest = -INFINITY, sum = 0;
  for (int j = threadIdx.x; j < columns / width; j += block) {
    const Halves<width> halves = in[j];
    for (const __half value : halves.at) largest = fmaxf(largest, __half2float(value));
  }
  largest = block_reduce<Maximum>(largest);
  for (int j = threadIdx.x; j < columns / width; j += block) {
    const Halves<width> halves = in[j];
    for (const __half value : halves.at) sum += __expf(__half2float(value) - largest);
  }
  const float scale = 1 / block_reduce<Sum>(sum);
  for (int j = threadIdx.x; j < columns / width; j += block) {
    Halves<width> halves = in[j];
    for (__half& value : halves.at)
      value = __float2half(__expf(__half2float(value) - largest) * scale);
    out[j] = halves;
  }
}

void softmax(const __half* x, __half* y, int rows, int columns) {
  const auto kernel = columns % 8 == 0 ? normalize<8> : normalize<1>;
  kernel<<<rows, block>>>(x, y, columns);
  CUDA_CHECK(cudaGetLastError());
}
