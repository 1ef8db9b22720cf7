// Map the electrostatic potential of point charges on a plane below them.
#include "../inputs.cuh"

constexpr int kSide = 512;
constexpr int kAtoms = 2000;
constexpr int kPointsPerThread = 4;
constexpr float kSpacing = 0.1f;

__constant__ float4 constant_atoms[kAtoms];

// Atoms come from global memory, and each term takes a square root and a division.
__global__ void potential_global(const float4* atoms, int count, float* map, int side) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0.0f;
  for (int a = 0; a < count; ++a) {
    float4 atom = atoms[a];
    float dx = column * kSpacing - atom.x, dy = row * kSpacing - atom.y;
    sum += atom.w / sqrtf(dx * dx + dy * dy + atom.z * atom.z);
  }
  map[row * side + column] = sum;
}

// Atoms come from constant memory, and each term takes a reciprocal square root.
__global__ void potential_constant(int count, float* map, int side) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0.0f;
  for (int a = 0; a < count; ++a) {
    float4 atom = constant_atoms[a];
    float dx = column * kSpacing - atom.x, dy = row * kSpacing - atom.y;
    sum += atom.w * rsqrtf(dx * dx + dy * dy + atom.z * atom.z);
  }
  map[row * side + column] = sum;
}

// Each thread does four points of a row, which share part of the distance.
__global__ void potential_coarsened(int count, float* map, int side) {
  int first = blockIdx.x * blockDim.x * kPointsPerThread + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sums[kPointsPerThread] = {};
  for (int a = 0; a < count; ++a) {
    float4 atom = constant_atoms[a];
    float dy = row * kSpacing - atom.y;
    float across = dy * dy + atom.z * atom.z;
    for (int p = 0; p < kPointsPerThread; ++p) {
      float dx = (first + p * blockDim.x) * kSpacing - atom.x;
      sums[p] += atom.w * rsqrtf(dx * dx + across);
    }
  }
  for (int p = 0; p < kPointsPerThread; ++p) map[row * side + first + p * blockDim.x] = sums[p];
}

int main() {
  Random random(105);
  std::vector<float4> charges(kAtoms);
  for (float4& atom : charges) {
    atom.x = random.between(0.0f, kSide * kSpacing);
    atom.y = random.between(0.0f, kSide * kSpacing);
    atom.z = random.between(1.0f, 20.0f);
    atom.w = random.between(-1.0f, 1.0f);
  }
  float4* atoms = to_device(charges);
  check(cudaMemcpyToSymbol(constant_atoms, charges.data(), kAtoms * sizeof(float4)));
  float* map = device_zeros<float>(kSide * kSide);
  dim3 grid(kSide / 16, kSide / 16);
  potential_global<<<grid, dim3(16, 16)>>>(atoms, kAtoms, map, kSide);
  potential_constant<<<grid, dim3(16, 16)>>>(kAtoms, map, kSide);
  dim3 coarse_grid(kSide / (32 * kPointsPerThread), kSide / 4);
  potential_coarsened<<<coarse_grid, dim3(32, 4)>>>(kAtoms, map, kSide);
  finish();
}
