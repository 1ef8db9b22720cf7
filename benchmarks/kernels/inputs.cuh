// Seeded inputs, device buffers and error checks for the programs of the kernel corpus.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffffu;

// A linear congruential generator: cheap, and the same on every run.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint32_t bits() {
    state_ = state_ * 6364136223846793005ull + 1442695040888963407ull;
    return static_cast<uint32_t>(state_ >> 32);
  }

  int below(int limit) { return static_cast<int>(uint64_t{bits()} * limit >> 32); }

  float between(float low, float high) { return low + (high - low) * (bits() >> 8) * 0x1p-24f; }

  std::vector<float> floats(size_t count, float low = -1.0f, float high = 1.0f) {
    std::vector<float> values(count);
    for (float& value : values) value = between(low, high);
    return values;
  }

  std::vector<int> ints(size_t count, int limit) {
    std::vector<int> values(count);
    for (int& value : values) value = below(limit);
    return values;
  }

 private:
  uint64_t state_;
};

inline void check(cudaError_t status) {
  if (status != cudaSuccess) std::exit(1);
}

// A device buffer for results. Like every buffer here, it lives until the program ends.
template <typename T>
T* device_zeros(size_t count) {
  T* buffer = nullptr;
  check(cudaMalloc(&buffer, count * sizeof(T)));
  check(cudaMemset(buffer, 0, count * sizeof(T)));
  return buffer;
}

template <typename T>
T* to_device(const std::vector<T>& values) {
  T* buffer = nullptr;
  check(cudaMalloc(&buffer, values.size() * sizeof(T)));
  check(cudaMemcpy(buffer, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return buffer;
}

constexpr unsigned blocks_for(int items, int per_block) {
  return (items + per_block - 1) / per_block;
}

// Waits for the kernels, and exits with 1 if a launch or a kernel failed.
inline void finish() {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}
