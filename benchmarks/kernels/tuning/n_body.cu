// Find the gravitational pull on each body from all the others.
#include "../inputs.cuh"

constexpr int kBodies = 16384;
constexpr int kBlock = 128;
constexpr float kSoftening = 1e-3f;

struct Body {
  float x, y, z, mass;
};

// Reads every body from global memory, and takes an exact root and quotient.
__global__ void gravity_naive(const Body* bodies, float3* pulls, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Body self = bodies[i];
  float3 pull = {};
  for (int j = 0; j < n; ++j) {
    float dx = bodies[j].x - self.x;
    float dy = bodies[j].y - self.y;
    float dz = bodies[j].z - self.z;
    float squared = dx * dx + dy * dy + dz * dz + kSoftening;
    float strength = bodies[j].mass / (squared * sqrtf(squared));
    pull.x += strength * dx;
    pull.y += strength * dy;
    pull.z += strength * dz;
  }
  pulls[i] = pull;
}

// Shares a tile of bodies as float4, and uses the fast reciprocal root.
__global__ void gravity_tiled(const float4* __restrict__ bodies, float3* pulls, int n) {
  __shared__ float4 tile[kBlock];
  int i = blockIdx.x * kBlock + threadIdx.x;
  float4 self = bodies[i];
  float3 pull = {};
  for (int start = 0; start < n; start += kBlock) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int j = 0; j < kBlock; ++j) {
      float4 other = tile[j];
      float dx = other.x - self.x;
      float dy = other.y - self.y;
      float dz = other.z - self.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + kSoftening);
      float strength = other.w * inverse * inverse * inverse;
      pull.x += strength * dx;
      pull.y += strength * dy;
      pull.z += strength * dz;
    }
    __syncthreads();
  }
  pulls[i] = pull;
}

int main() {
  Random random(8);
  float* bodies = to_device(random.floats(4 * kBodies, 0.1f, 10.0f));
  float3* pulls = device_zeros<float3>(kBodies);
  gravity_naive<<<kBodies / kBlock, kBlock>>>(reinterpret_cast<Body*>(bodies), pulls, kBodies);
  gravity_tiled<<<kBodies / kBlock, kBlock>>>(reinterpret_cast<float4*>(bodies), pulls, kBodies);
  finish();
}
