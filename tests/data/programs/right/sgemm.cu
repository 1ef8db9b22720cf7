#include <cublas_v2.h>

#include "../helpers.cuh"

int main() {
  cublasHandle_t handle;
  const float alpha = 2, beta = -1, *a = counting<float>(40), *b = counting<float>(40);
  float* c = counting<float>(40);
  cublasCreate(&handle);
  for (const auto first : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    for (const auto second : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      puts(cublasGetStatusName(
          cublasSgemm(handle, first, second, 3, 4, 5, &alpha, a, 6, b, 7, &beta, c, 4)));
      print(c, 40);
    }
  }
  cublasDestroy(handle);
}
