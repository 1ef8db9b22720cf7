// Keeps the GPU busy for some seconds, as somebody else's program would.
#include <chrono>
#include <cstdlib>

__global__ void spin(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) continue;
}

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::seconds(argc > 1 ? std::atoi(argv[1]) : 10);
  while (Clock::now() < end) {
    spin<<<128, 128>>>(2'000'000);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  }
  return 0;
}
