#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "../helpers.cuh"

namespace cg = cooperative_groups;

__global__ void with_primitives(const int* in, int* out) {
  __shared__ int tiles[2][64];
  for (int t = 0; t < 2; ++t) {
    __pipeline_memcpy_async(&tiles[t][threadIdx.x], in + 64 * t + threadIdx.x, sizeof(int));
    __pipeline_commit();
  }
  for (int t = 0; t < 2; ++t) {
    __pipeline_wait_prior(1 - t);
    __syncthreads();
    out[threadIdx.x] += tiles[t][63 - threadIdx.x];
  }
}

__global__ void with_group_and_barrier(const int* in, int* out) {
  __shared__ int tile[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, 64);
  cg::memcpy_async(block, tile, in, sizeof tile);
  cg::wait(block);
  out[threadIdx.x] += tile[(threadIdx.x + 40) % 64];
  barrier.arrive_and_wait();
  cuda::memcpy_async(block, tile, in + 64, sizeof tile, barrier);
  barrier.wait(barrier.arrive());
  out[threadIdx.x] += tile[63 - threadIdx.x];
}

__global__ void with_producers(const int* in, int* out) {
  __shared__ int tiles[2][32];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const bool produces = threadIdx.x < 32;
  auto pipe =
      cuda::make_pipeline(cg::this_thread_block(), &state,
                          produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int t = 0; t < 6; ++t) {
    if (produces) {
      pipe.producer_acquire();
      cuda::memcpy_async(&tiles[t % 2][threadIdx.x], in + 32 * t + threadIdx.x, sizeof(int), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      out[threadIdx.x] += (t + 1) * tiles[t % 2][63 - threadIdx.x];
      pipe.consumer_release();
    }
  }
}

int main() {
  int *in = counting<int>(192), *out = counting<int>(64);
  for (const auto kernel : {with_primitives, with_group_and_barrier, with_producers}) {
    kernel<<<1, 64>>>(in, out);
    print(out, 64);
  }
}
