// Copies the values over 0 to the start of kept, in their order, and returns how many they are.
// Both arrays have room for n, and are on the GPU already.
#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

// TODO: copy your scan here, or put it in a header that both files include.

std::size_t compact(const int* x, int* kept, std::size_t n) {
  // TODO: flag the values to keep, scan the flags, and store each value at its place.
  return 0;
}
