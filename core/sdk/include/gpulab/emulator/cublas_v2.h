// The part of cuBLAS that the emulator has: its everyday functions, for float and double.
#pragma once

#include "cuda_runtime.h"

#define CUBLAS_API_H_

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

// NOLINTBEGIN(performance-enum-size,modernize-use-using,bugprone-macro-parentheses): this is C
typedef enum cublasStatus_t { GPULAB_CUBLAS_STATUSES(GPULAB_ENUMERATOR) } cublasStatus_t;
typedef enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum cublasPointerMode_t {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE
} cublasPointerMode_t;
typedef enum cublasMath_t {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;
typedef struct cublasContext* cublasHandle_t;

// Each with its parameters, after the handle. `P` is the type's letter, and `p` the same in small.
#define GPULAB_CUBLAS_FUNCTIONS(X, P, p, T)                                                        \
  X(P##axpy, axpy, (int n, const T* alpha, const T* x, int incx, T* y, int incy),                  \
    (n, alpha, x, incx, y, incy))                                                                  \
  X(P##scal, scal, (int n, const T* alpha, T* x, int incx), (n, alpha, x, incx))                   \
  X(P##copy, copy, (int n, const T* x, int incx, T* y, int incy), (n, x, incx, y, incy))           \
  X(P##dot, dot, (int n, const T* x, int incx, const T* y, int incy, T* result),                   \
    (n, x, incx, y, incy, result))                                                                 \
  X(P##nrm2, nrm2, (int n, const T* x, int incx, T* result), (n, x, incx, result))                 \
  X(P##asum, asum, (int n, const T* x, int incx, T* result), (n, x, incx, result))                 \
  X(I##p##amax, iamax, (int n, const T* x, int incx, int* result), (n, x, incx, result))           \
  X(I##p##amin, iamin, (int n, const T* x, int incx, int* result), (n, x, incx, result))           \
  X(P##gemv, gemv,                                                                                 \
    (cublasOperation_t trans, int m, int n, const T* alpha, const T* a, int lda, const T* x,       \
     int incx, const T* beta, T* y, int incy),                                                     \
    (trans, m, n, alpha, a, lda, x, incx, beta, y, incy))                                          \
  X(P##ger, ger,                                                                                   \
    (int m, int n, const T* alpha, const T* x, int incx, const T* y, int incy, T* a, int lda),     \
    (m, n, alpha, x, incx, y, incy, a, lda))                                                       \
  X(P##geam, geam,                                                                                 \
    (cublasOperation_t transa, cublasOperation_t transb, int m, int n, const T* alpha, const T* a, \
     int lda, const T* beta, const T* b, int ldb, T* c, int ldc),                                  \
    (transa, transb, m, n, alpha, a, lda, beta, b, ldb, c, ldc))                                   \
  X(P##gemm, gemm,                                                                                 \
    (cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, const T* alpha,      \
     const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc),                      \
    (transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))                                \
  X(P##gemmStridedBatched, gemm_batches,                                                           \
    (cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, const T* alpha,      \
     const T* a, int lda, long long a_step, const T* b, int ldb, long long b_step, const T* beta,  \
     T* c, int ldc, long long c_step, int batches),                                                \
    (transa, transb, m, n, k, alpha, a, lda, a_step, b, ldb, b_step, beta, c, ldc, c_step,         \
     batches))

#define GPULAB_UNWRAP(...) __VA_ARGS__
#define GPULAB_CUBLAS_DECLARATION(name, routine, parameters, arguments) \
  cublasStatus_t cublas##name(cublasHandle_t handle, GPULAB_UNWRAP parameters);
// NOLINTEND(performance-enum-size,modernize-use-using,bugprone-macro-parentheses)

GPULAB_BEGIN_C
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasSetVector(int n, int bytes, const void* from, int from_step, void* to,
                               int to_step);
cublasStatus_t cublasGetVector(int n, int bytes, const void* from, int from_step, void* to,
                               int to_step);
cublasStatus_t cublasSetMatrix(int rows, int columns, int bytes, const void* from, int from_leading,
                               void* to, int to_leading);
cublasStatus_t cublasGetMatrix(int rows, int columns, int bytes, const void* from, int from_leading,
                               void* to, int to_leading);
GPULAB_CUBLAS_FUNCTIONS(GPULAB_CUBLAS_DECLARATION, S, s, float)
GPULAB_CUBLAS_FUNCTIONS(GPULAB_CUBLAS_DECLARATION, D, d, double)
GPULAB_END_C
