// SAXPY: out = a * x + y over two long vectors.
#include "../inputs.cuh"

constexpr int kCount = 1 << 24;
constexpr int kRun = 16;

// One element for each thread, in very many blocks of one warp.
__global__ void saxpy_tiny_blocks(float a, const float* x, const float* y, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a * x[i] + y[i];
}

// A grid-stride loop, with too few blocks to fill the GPU.
__global__ void saxpy_few_blocks(float a, const float* x, const float* y, float* out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    out[i] = a * x[i] + y[i];
  }
}

// Each thread takes a run of neighbouring elements, so a warp's accesses are strided.
__global__ void saxpy_runs(float a, const float* x, const float* y, float* out, int n) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * kRun;
  for (int i = first; i < min(first + kRun, n); ++i) out[i] = a * x[i] + y[i];
}

// Four elements in each load and store.
__global__ void saxpy_float4(float a, const float4* __restrict__ x, const float4* __restrict__ y,
                             float4* __restrict__ out, int quads) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= quads) return;
  float4 u = x[i];
  float4 v = y[i];
  out[i] = make_float4(a * u.x + v.x, a * u.y + v.y, a * u.z + v.z, a * u.w + v.w);
}

int main() {
  Random random(1);
  float* x = to_device(random.floats(kCount));
  float* y = to_device(random.floats(kCount));
  float* out = device_zeros<float>(kCount);
  saxpy_tiny_blocks<<<blocks_for(kCount, 32), 32>>>(1.5f, x, y, out, kCount);
  saxpy_few_blocks<<<48, 256>>>(1.5f, x, y, out, kCount);
  saxpy_runs<<<blocks_for(kCount, 256 * kRun), 256>>>(1.5f, x, y, out, kCount);
  saxpy_float4<<<blocks_for(kCount / 4, 256), 256>>>(1.5f, reinterpret_cast<float4*>(x),
                                                     reinterpret_cast<float4*>(y),
                                                     reinterpret_cast<float4*>(out), kCount / 4);
  finish();
}
