// Label each point with its nearest centre, as a step of k-means does.
#include "../inputs.cuh"

constexpr int kPoints = 500000;
constexpr int kCentres = 48;
constexpr int kDimensions = 16;

__constant__ float fixed_centres[kCentres][kDimensions];

// Points lie one after another, and are read again for every centre.
__global__ void nearest_naive(const float* points, const float* centres, int* labels, int n,
                              int centre_count, int dimensions) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float least = INFINITY;
  int label = 0;
  for (int c = 0; c < centre_count; ++c) {
    float distance = 0.0f;
    for (int d = 0; d < dimensions; ++d) {
      float difference = points[i * dimensions + d] - centres[c * dimensions + d];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      label = c;
    }
  }
  labels[i] = label;
}

// The point stays in registers, and the centres come from constant memory.
__global__ void nearest_in_registers(const float* __restrict__ points, int* __restrict__ labels,
                                     int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float point[kDimensions];
#pragma unroll
  for (int d = 0; d < kDimensions; ++d) point[d] = points[i * kDimensions + d];
  float least = INFINITY;
  int label = 0;
  for (int c = 0; c < kCentres; ++c) {
    float distance = 0.0f;
#pragma unroll
    for (int d = 0; d < kDimensions; ++d) {
      float difference = point[d] - fixed_centres[c][d];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      label = c;
    }
  }
  labels[i] = label;
}

int main() {
  Random random(26);
  std::vector<float> centres = random.floats(kCentres * kDimensions);
  check(cudaMemcpyToSymbol(fixed_centres, centres.data(), centres.size() * sizeof(float)));
  float* points = to_device(random.floats(kPoints * kDimensions));
  int* labels = device_zeros<int>(kPoints);
  unsigned blocks = blocks_for(kPoints, 256);
  nearest_naive<<<blocks, 256>>>(points, to_device(centres), labels, kPoints, kCentres,
                                 kDimensions);
  nearest_in_registers<<<blocks, 256>>>(points, labels, kPoints);
  finish();
}
