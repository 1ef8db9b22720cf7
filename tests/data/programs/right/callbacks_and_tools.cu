#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

#include "../helpers.cuh"

__global__ void test(double* out) {
  unsigned lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  const float third = __fdiv_rd(1.0F + lane, 3.0F), up = __fdiv_ru(1.0F + lane, 3.0F);
  out[threadIdx.x] = (up - third) * 1e7 + __reduce_add_sync(~0U, lane) +
                     (__dadd_ru(1, 1e-20 * lane) - 1) * 1e15 +
                     rint(100 * normcdfinv((lane + 1) / 34.0));
}

void CUDART_CB tell(cudaStream_t, cudaError_t status, void* value) {
  printf("%s %g\n", cudaGetErrorName(status), *static_cast<double*>(value));
}

int main() {
  SHOW(cudaProfilerStart());
  nvtxRangePushA("work");
  double* out = nullptr;
  cudaMallocHost(&out, 32 * sizeof(double));
  SHOW(cudaFuncSetCacheConfig(test, cudaFuncCachePreferL1));
  void* arguments[] = {&out};
  SHOW(cudaLaunchKernel(reinterpret_cast<const void*>(&test), 1, 32, arguments));
  cudaStreamAddCallback(nullptr, tell, out + 4, 0);
  print(out, 32);
  nvtxRangePop();
  SHOW(cudaProfilerStop());
}
