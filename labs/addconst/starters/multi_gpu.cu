// a[i] += b, shared among all the GPUs. a is in the host's memory.
#include <omp.h>

#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

__global__ void add(int* a, std::size_t n, int b) {
  // TODO: find this thread's element, and add b to it.
}

void addconst(int* a, std::size_t n, int b) {
  // TODO: count the GPUs, and start an OpenMP thread for each.
  // TODO: in each thread, choose its GPU and its slice of a.
  // TODO: copy the slice in, launch add, and copy the slice back.
}
