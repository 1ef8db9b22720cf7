// One call to cuBLAS: its operands are checked as they are named, and then it runs.
#pragma once

#include <gpulab/emulator/cublas_v2.h>

#include "emulator/cuda/library_call.hpp"

struct cublasContext {
  int device = 0;
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t math = CUBLAS_DEFAULT_MATH;
};

namespace gpulab::emulator {

// As the function sees it, after any transposing. A vector is one column.
template <class T>
struct Matrix {
  T& operator()(std::ptrdiff_t row, std::ptrdiff_t column = 0) const {
    return data[row * row_step + column * column_step];
  }

  T* data = nullptr;
  std::ptrdiff_t row_step = 1, column_step = 0;
};

// One on the host is read at the call, and one on the GPU when the work runs.
template <class T>
struct Scalar {
  T operator*() const { return on_gpu ? *on_gpu : value; }

  const T* on_gpu = nullptr;
  T value = 0;
};

class BlasCall {
 public:
  BlasCall(const char* name, cublasHandle_t handle);

  // It is written unless T is const.
  template <class T>
  Matrix<T> matrix(const char* name, T* data, cublasOperation_t operation, int rows, int columns,
                   int leading) {
    const bool is_transposed = operation != CUBLAS_OP_N;
    use(name,
        {.start = address_of(data),
         .kind = std::is_const_v<T> ? AccessKind::read : AccessKind::write},
        sizeof(T), is_transposed ? columns : rows, is_transposed ? rows : columns, leading);
    return is_transposed ? Matrix<T>{data, leading, 1} : Matrix<T>{data, 1, leading};
  }

  template <class T>
  Matrix<T> vector(const char* name, T* data, int count, int step) {
    if (step <= 0) gpulab_emulator::lacks("a step of cuBLAS's that is not positive");
    return matrix(name, data, CUBLAS_OP_T, std::max(count, 0), 1, step);
  }

  template <class T>
  Scalar<T> scalar(const T* address) {
    if (!use_scalar({.start = address_of(address), .width = sizeof(T)})) return {};
    return context_.pointers == CUBLAS_POINTER_MODE_DEVICE ? Scalar<T>{.on_gpu = address}
                                                           : Scalar<T>{.value = *address};
  }

  template <class T>
  T* result(T* address) {
    use_scalar({.start = address_of(address), .width = sizeof(T), .kind = AccessKind::write});
    call_.host_waits = context_.pointers == CUBLAS_POINTER_MODE_HOST;
    return address;
  }

  bool allows_tf32() const { return context_.math == CUBLAS_TF32_TENSOR_OP_MATH; }
  cublasStatus_t run(std::function<void()> work);

 private:
  void use(const char* name, Extent extent, std::size_t element_bytes, int rows, int columns,
           int leading);
  bool use_scalar(const Extent& extent);
  void fail(cublasStatus_t status, evidence::BlasMisuse event);

  cublasContext context_;
  LibraryCall call_;
  cublasStatus_t status_ = CUBLAS_STATUS_SUCCESS;
};

}  // namespace gpulab::emulator
