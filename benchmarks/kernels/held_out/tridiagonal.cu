// Solve many small, diagonally dominant tridiagonal systems.
#include "../inputs.cuh"

constexpr int kSystems = 1 << 14;
constexpr int kSize = 256;

// Each thread solves one system with the Thomas algorithm and a local array.
__global__ void solve_thomas(const float* lower, const float* diagonal, const float* upper,
                             const float* right, float* solutions, int size) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * size;
  float ratios[kSize];
  float ratio = 0.0f, value = 0.0f;
  for (int k = 0; k < size; ++k) {
    int i = first + k;
    float pivot = diagonal[i] - lower[i] * ratio;
    ratio = upper[i] / pivot;
    value = (right[i] - lower[i] * value) / pivot;
    ratios[k] = ratio;
    solutions[i] = value;
  }
  for (int k = size - 2; k >= 0; --k) {
    value = solutions[first + k] - ratios[k] * value;
    solutions[first + k] = value;
  }
}

// Each block solves one system by parallel cyclic reduction in shared memory.
__global__ void solve_cyclic_reduction(const float* lower, const float* diagonal,
                                       const float* upper, const float* right, float* solutions) {
  __shared__ float4 equations[kSize];
  int k = threadIdx.x, i = blockIdx.x * kSize + k;
  float a = lower[i], b = diagonal[i], c = upper[i], d = right[i];
  const float4 identity = make_float4(0.0f, 1.0f, 0.0f, 0.0f);
  for (int stride = 1; stride < kSize; stride *= 2) {
    equations[k] = make_float4(a, b, c, d);
    __syncthreads();
    float4 before = identity, after = identity;
    if (k >= stride) before = equations[k - stride];
    if (k + stride < kSize) after = equations[k + stride];
    __syncthreads();
    float alpha = -a / before.y, gamma = -c / after.y;
    a = alpha * before.x;
    b += alpha * before.z + gamma * after.x;
    c = gamma * after.z;
    d += alpha * before.w + gamma * after.w;
  }
  solutions[i] = d / b;
}

int main() {
  Random random(114);
  std::vector<float> below = random.floats(kSystems * kSize, -1.0f, -0.9f);
  std::vector<float> above = random.floats(kSystems * kSize, -1.0f, -0.9f);
  for (int s = 0; s < kSystems; ++s) below[s * kSize] = above[(s + 1) * kSize - 1] = 0.0f;
  float* lower = to_device(below);
  float* upper = to_device(above);
  float* diagonal = to_device(random.floats(kSystems * kSize, 2.0f, 2.1f));
  float* right = to_device(random.floats(kSystems * kSize));
  float* solutions = device_zeros<float>(kSystems * kSize);
  solve_thomas<<<kSystems / 64, 64>>>(lower, diagonal, upper, right, solutions, kSize);
  solve_cyclic_reduction<<<kSystems, kSize>>>(lower, diagonal, upper, right, solutions);
  finish();
}
