#include "../helpers.cuh"

struct Pair {
  int scale;
  float2 shift;
};

__device__ float4 operator*(float4 v, float s) {
  return make_float4(v.x * s, v.y * s, v.z * s, v.w * s);
}

__global__ void scale(float4* a, uchar4* b, Pair p) {
  float4 v = a[threadIdx.x] * p.scale;
  v.w += p.shift.y;
  a[threadIdx.x] = v;
  b[threadIdx.x] = make_uchar4(b[threadIdx.x].w, 1, 2, b[threadIdx.x].x);
}

int main() {
  float* a = counting<float>(64);
  auto* b = counting<unsigned char>(64);
  scale<<<1, 16>>>((float4*)a, (uchar4*)b, {3, {0.5F, 0.25F}});
  print(a, 64), print(b, 64);
  printf("%zu %zu %zu %zu %zu\n", alignof(float2), alignof(float3), alignof(int4), alignof(double2),
         alignof(short4));
}
