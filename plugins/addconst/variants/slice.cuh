// What the variants with host buffers share: the kernel, and how the array is divided among host
// threads.
#pragma once

#include <omp.h>

#include <cstddef>
#include <gpulab/cuda_check.hpp>
#include <string>

static __global__ void add(int* a, std::size_t n, int b) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) a[i] += b;
}

inline void launch_add(int* a, std::size_t n, int b, cudaStream_t stream = nullptr) {
  const unsigned block = gpulab_param("block", 128U);
  add<<<(n + block - 1) / block, block, 0, stream>>>(a, n, b);
  CUDA_CHECK(cudaGetLastError());
}

// On the calling thread's current GPU.
inline void add_on_gpu(int* a, std::size_t n, int b) {
  int* device_a = nullptr;
  CUDA_CHECK(cudaMalloc(&device_a, n * sizeof(int)));
  CUDA_CHECK(cudaMemcpy(device_a, a, n * sizeof(int), cudaMemcpyHostToDevice));
  launch_add(device_a, n, b);
  CUDA_CHECK(cudaMemcpy(a, device_a, n * sizeof(int), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device_a));
}

// Calls work(begin, count) on each host thread, with that thread's GPU current. Slices differ by
// one element at most.
template <class Work>
void for_each_slice(std::size_t n, Work work) {
  int gpus = 0;
  CUDA_CHECK(cudaGetDeviceCount(&gpus));
#pragma omp parallel num_threads(gpus* gpulab_param("threads_per_gpu", 1))
  {
    const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
    const std::size_t begin = n * thread / threads, end = n * (thread + 1) / threads;
    // The current device belongs to the host thread, so each one sets its own.
    CUDA_CHECK(cudaSetDevice(thread % gpus));
    gpulab_note(("thread " + std::to_string(thread)).c_str(),
                "GPU " + std::to_string(thread % gpus) + ", elements [" + std::to_string(begin) +
                    ", " + std::to_string(end) + ")");
    if (end > begin) work(begin, end - begin);
  }
}
