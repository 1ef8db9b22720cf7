// The emulator finds: out-of-bounds
#include <cublas_v2.h>

#include "../helpers.cuh"

int main() {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);
  double *a = counting<double>(60), *x = counting<double>(12), *y = counting<double>(12);
  const double two = 2, half = 0.5;
  cublasDgemv(handle, CUBLAS_OP_N, 3, 20, &two, a, 3, x, 1, &half, y, 1);
  print(y, 3);
}
