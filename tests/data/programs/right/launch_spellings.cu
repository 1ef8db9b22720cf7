#include "../helpers.cuh"

#define LAUNCH(kernel, n, ...) kernel<<<((n) + 31) / 32, 32>>>(__VA_ARGS__)

namespace inner {
template <class T, int Step>
__global__ void step(T* a) {
  a[threadIdx.x] += Step;
}
}  // namespace inner

template <class T>
__global__ void twice(T* a) {
  a[threadIdx.x] *= 2;
}
__global__ void either(int* a) { a[0] += 1; }
__global__ void either(int* a, float by) { a[1] += int(by); }
__global__ void with_default(int* a, const int* unused, int by = 7) { a[2] += unused ? 0 : by; }

int main() {
  int* a = counting<int>(32);
  inner::step<int, (8 >> 1)><<<1, 32>>>(a);
  twice<<<dim3(1), dim3(16), 0, 0>>>(a);
  LAUNCH(twice<int>, 32, a);
  either<<<1, 1>>>(a);
  if (a)
    either<<<1, 1>>>(a, 3);
  else
    either<<<1, 1>>>(a);
  with_default<<<1, 1>>>(a, NULL);
  with_default<<<1, 1>>>(a, 0, 2);
  void (*table[])(int*) = {twice<int>, inner::step<int, 1>};
  // clang-format off
  table[1]<<<1, (64 >> 1)>>>(a);
  // clang-format on
  (*table[0])<<<1, 4>>>(a);
  void* arguments[] = {&a};
  cudaLaunchKernel(twice<int>, dim3(1), dim3(2), arguments);
  print(a, 32);
}
