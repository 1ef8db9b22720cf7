// passed: emulated-time
#include <chrono>

__global__ void idle() {}

int main() {
  const auto start = std::chrono::steady_clock::now();
  idle<<<1, 1>>>();
  cudaDeviceSynchronize();
  return std::chrono::steady_clock::now() < start;
}
