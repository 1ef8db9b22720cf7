// Take one step of heat diffusion inside a cube, by a seven-point stencil.
#include "../inputs.cuh"

constexpr int kInner = 256;
constexpr int kSide = kInner + 2;
constexpr float kRate = 0.1f;

__device__ float diffused(const float* in, int i, int n) {
  float around = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n];
  return in[i] + kRate * (around - 6.0f * in[i]);
}

// One thread for each cell, in cubic blocks.
__global__ void heat_cubes(const float* in, float* out, int n) {
  int x = 1 + blockIdx.x * blockDim.x + threadIdx.x;
  int y = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  int z = 1 + blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  int i = (z * n + y) * n + x;
  out[i] = diffused(in, i, n);
}

// Neighbouring threads take neighbouring planes, so no access is coalesced.
__global__ void heat_across_planes(const float* in, float* out, int n) {
  int x = 1 + blockIdx.x;
  int y = 1 + blockIdx.y;
  int z = 1 + threadIdx.x;
  int i = (z * n + y) * n + x;
  out[i] = diffused(in, i, n);
}

// Each thread climbs a column, keeping the cells below, here and above in registers.
__global__ void heat_columns(const float* __restrict__ in, float* __restrict__ out, int n) {
  int x = 1 + blockIdx.x * blockDim.x + threadIdx.x;
  int y = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= n - 1 || y >= n - 1) return;
  int plane = n * n;
  float below = in[y * n + x];
  float here = in[plane + y * n + x];
  for (int z = 1; z < n - 1; ++z) {
    int i = z * plane + y * n + x;
    float above = in[i + plane];
    float around = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + below + above;
    out[i] = here + kRate * (around - 6.0f * here);
    below = here;
    here = above;
  }
}

int main() {
  Random random(24);
  float* in = to_device(random.floats(kSide * kSide * kSide, 0.0f, 100.0f));
  float* out = device_zeros<float>(kSide * kSide * kSide);
  heat_cubes<<<dim3(kInner / 8, kInner / 8, kInner / 8), dim3(8, 8, 8)>>>(in, out, kSide);
  heat_across_planes<<<dim3(kInner, kInner), kInner>>>(in, out, kSide);
  heat_columns<<<dim3(kInner / 32, kInner / 4), dim3(32, 4)>>>(in, out, kSide);
  finish();
}
