#include <cublas_v2.h>

#include "../helpers.cuh"

int main() {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);
  double *a = counting<double>(60), *x = counting<double>(12), *y = counting<double>(12);
  const double two = 2, half = 0.5;
  double results[3] = {};
  int largest = 0;
  cublasDaxpy(handle, 6, &two, x, 2, y, 1);
  cublasDscal(handle, 4, &half, y, 3);
  cublasDgemv(handle, CUBLAS_OP_T, 4, 6, &two, a, 5, x, 1, &half, y, 2);
  print(y, 12);
  cublasDdot(handle, 12, x, 1, y, 1, &results[0]);
  cublasDnrm2(handle, 12, y, 1, &results[1]);
  cublasDasum(handle, 6, y, 2, &results[2]);
  cublasIdamax(handle, 12, y, 1, &largest);
  printf("%.6f %.6f %.6f %d\n", results[0], results[1], results[2], largest);
  cublasDger(handle, 3, 4, &half, x, 2, y, 1, a, 5);
  double* c = counting<double>(60);
  cublasDgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 4, 5, &two, a, 5, &half, a, 6, c, 4);
  print(c, 60);
  cublasDgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 3, 2, &two, a, 2, 4, x, 3, 6,
                            &half, c, 2, 6, 2);
  cublasSetMatrix(1, 3, sizeof(double), results, 1, y, 4);
  cublasDcopy(handle, 1, y, 1, c + 20, 1);
  print(c, 60);
  cublasDestroy(handle);
}
