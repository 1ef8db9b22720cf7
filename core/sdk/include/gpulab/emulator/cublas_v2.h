// The part of cuBLAS that the emulator has: the product of float matrices.
#pragma once

#include "parts/types.h"

#define GPULAB_CUBLAS_STATUSES(X)                                              \
  X(CUBLAS_STATUS_SUCCESS, 0, "success")                                       \
  X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")       \
  X(CUBLAS_STATUS_ALLOC_FAILED, 3, "allocation failed")                        \
  X(CUBLAS_STATUS_INVALID_VALUE, 7, "an argument has a value that is refused") \
  X(CUBLAS_STATUS_ARCH_MISMATCH, 8, "the GPU lacks a feature")                 \
  X(CUBLAS_STATUS_MAPPING_ERROR, 11, "GPU memory cannot be reached")           \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the GPU program failed")              \
  X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "internal error")                        \
  X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "not supported")                          \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16, "licence error")

// NOLINTBEGIN(performance-enum-size): cuBLAS's are ints
enum cublasStatus_t { GPULAB_CUBLAS_STATUSES(GPULAB_ENUMERATOR) };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasMath_t {
  CUBLAS_DEFAULT_MATH = 0,
  CUBLAS_PEDANTIC_MATH = 2,
  CUBLAS_TF32_TENSOR_OP_MATH = 3
};
// NOLINTEND(performance-enum-size)
using cublasHandle_t = struct cublasContext*;

#pragma GCC visibility push(default)
extern "C" {
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const float* alpha,
                           const float* a, int lda, const float* b, int ldb, const float* beta,
                           float* c, int ldc);
}
#pragma GCC visibility pop
