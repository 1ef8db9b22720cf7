#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../helpers.cuh"

__global__ void test(float* out, half* sum) {
  const int i = threadIdx.x;
  const float x = (i - 30) * (i % 2 == 0 ? 2213.7F : 1.37e-6F);
  const half a = __float2half(i / 7.0F), b = __int2half_rn(i - 20);
  const half2 pair = __hfma2(__floats2half2_rn(i / 3.0F, 1.5F), __half2half2(a), make_half2(b, a));
  out[i] = fminf(fmaxf(__half2float(__float2half(x)), -1e5F), 1e5F);
  out[64 + i] = __hadd(a, b) / __float2half(3);
  out[128 + i] = __low2float(pair) + __high2float(pair);
  out[192 + i] = __bfloat162float(__hmul(__float2bfloat16(x), __float2bfloat16(1.1F)));
  out[256 + i] = __shfl_down_sync(~0U, __hmax(a, b), 1);
  if (i < 32) atomicAdd(sum, __float2half(0.25F));
}

int main() {
  float* out = counting<float>(320);
  half* sum = counting<half>(1);
  test<<<1, 64>>>(out, sum);
  for (int part = 0; part < 5; ++part) print(out + 64 * part, 64);
  print(sum, 1);
}
