// cublasSgemm, and the handle that it needs.
#include <gpulab/emulator/cublas_v2.h>

#include <cmath>

#include "emulator/context.hpp"
#include "emulator/transfers.hpp"

using namespace gpulab::emulator;

struct cublasContext {
  int device = 0;
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t math = CUBLAS_DEFAULT_MATH;
};

namespace {

std::map<cublasHandle_t, std::unique_ptr<cublasContext>> handles;

// Column-major, as it is stored.
struct Matrix {
  const char* name;
  const float* data;
  int rows, columns, leading;
  bool transposed;

  float at(std::ptrdiff_t i, std::ptrdiff_t j) const {
    return transposed ? data[j + i * leading] : data[i + j * leading];
  }
  Extent extent(bool written) const {
    const auto size = [](int count) { return static_cast<std::size_t>(count); };
    return {address_of(data), size(rows) * sizeof(float), size(columns),
            size(leading) * sizeof(float), written};
  }
};

Matrix stored(const char* name, const float* data, cublasOperation_t operation, int rows,
              int columns, int leading) {
  const bool transposed = operation != CUBLAS_OP_N;
  return {name,    data,      transposed ? columns : rows, transposed ? rows : columns,
          leading, transposed};
}

cublasStatus_t fail(cublasStatus_t status, const char* kind, const std::string& text,
                    const char* hint) {
  Report report{"error", kind, "", hint};
  report.text = fmt::format("At {}, {}", report.at(image().frames()), text);
  send(report);
  return status;
}

cublasStatus_t with_handle(cublasHandle_t handle, const std::function<cublasStatus_t()>& body) {
  const std::lock_guard lock(context().mutex);
  if (handles.contains(handle)) return body();
  return fail(CUBLAS_STATUS_NOT_INITIALIZED, "cuda-error",
              "cuBLAS is given a handle that was never created, or was destroyed.",
              "cublasCreate makes one.");
}

template <class T>
cublasStatus_t set_option(cublasHandle_t handle, T cublasContext::* option, T value) {
  return with_handle(handle, [&] {
    handle->*option = value;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t check_matrix(const Matrix& matrix, bool written, int device) {
  if (matrix.rows < 0 || matrix.columns < 0 || matrix.leading < std::max(1, matrix.rows)) {
    return fail(
        CUBLAS_STATUS_INVALID_VALUE, "cuda-error",
        fmt::format("cublasSgemm refuses ld{} = {}: as it is told, that matrix has {} rows.",
                    matrix.name, matrix.leading, matrix.rows),
        "cuBLAS is column-major: a leading dimension is the distance from one column to the next.");
  }
  if (matrix.rows == 0 || matrix.columns == 0) return CUBLAS_STATUS_SUCCESS;
  const Region* region = region_of(matrix.extent(written));
  if (!region || region->space == Space::pageable ||
      (region->on_gpu() && region->device != device)) {
    return fail(
        CUBLAS_STATUS_EXECUTION_FAILED,
        region && region->on_gpu() ? "wrong-device" : "host-pointer",
        fmt::format("the matrix {} of cublasSgemm is not in the memory of the handle's GPU.",
                    matrix.name),
        "Pass its copy on that GPU.");
  }
  return is_usable(matrix.extent(written), "cublasSgemm") ? CUBLAS_STATUS_SUCCESS
                                                          : CUBLAS_STATUS_EXECUTION_FAILED;
}

// TF32 keeps 10 bits of the fraction.
float as_tf32(float value) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x1000) & ~0x1fffU);
}

void multiply(const Matrix& a, const Matrix& b, const Matrix& c, int depth, float alpha, float beta,
              bool tf32) {
  for (std::ptrdiff_t j = 0; j < c.columns; ++j) {
    for (std::ptrdiff_t i = 0; i < c.rows; ++i) {
      float sum = 0;
      for (std::ptrdiff_t l = 0; l < depth; ++l)
        sum += tf32 ? as_tf32(a.at(i, l)) * as_tf32(b.at(l, j)) : a.at(i, l) * b.at(l, j);
      const_cast<float*>(c.data)[i + j * c.leading] =
          alpha * sum + (beta == 0 ? 0 : beta * c.at(i, j));
    }
  }
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  const std::lock_guard lock(context().mutex);
  auto made = std::make_unique<cublasContext>(cublasContext{current_device()});
  *handle = made.get();
  handles[*handle] = std::move(made);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  return with_handle(handle, [&] {
    host_waits_for_device(handle->device);
    handles.erase(handle);
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  return set_option(handle, &cublasContext::stream, stream);
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  return set_option(handle, &cublasContext::pointers, mode);
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  return set_option(handle, &cublasContext::math, mode);
}

#define GPULAB_STATUS_NAME(name, ...) \
  case name: return #name;
#define GPULAB_STATUS_TEXT(name, number, text) \
  case name: return text;

const char* cublasGetStatusName(cublasStatus_t status) {
  switch (status) { GPULAB_CUBLAS_STATUSES(GPULAB_STATUS_NAME) }
  return "unknown";
}

const char* cublasGetStatusString(cublasStatus_t status) {
  switch (status) { GPULAB_CUBLAS_STATUSES(GPULAB_STATUS_TEXT) }
  return "unknown";
}

cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const float* alpha,
                           const float* a, int lda, const float* b, int ldb, const float* beta,
                           float* c, int ldc) {
  return with_handle(handle, [&] {
    const std::array matrices{stored("a", a, transa, m, k, lda), stored("b", b, transb, k, n, ldb),
                              stored("c", c, CUBLAS_OP_N, m, n, ldc)};
    for (const auto& matrix : matrices) {
      if (const auto status = check_matrix(matrix, &matrix == &matrices[2], handle->device);
          status != CUBLAS_STATUS_SUCCESS)
        return status;
    }
    Stream* stream = handle->stream ? stream_of(handle->stream) : &order().legacy(handle->device);
    if (!stream) return CUBLAS_STATUS_EXECUTION_FAILED;
    if (!alpha || !beta) return CUBLAS_STATUS_INVALID_VALUE;
    for (const float* scalar : {alpha, beta}) {
      if (handle->pointers == CUBLAS_POINTER_MODE_HOST)
        host_access(address_of(scalar), sizeof *scalar, false);
    }
    send("library", {{"name", "cublas"}, {"device", handle->device}, {"frames", image().frames()}});
    if (context().suppress || m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
    const Op op = order().begin(*stream, "cublasSgemm");
    for (const auto& matrix : matrices) {
      if (matrix.rows > 0 && matrix.columns > 0)
        record_use(matrix.extent(&matrix == &matrices[2]), op, *stream);
    }
    multiply(matrices[0], matrices[1], matrices[2], k, *alpha, *beta,
             handle->math == CUBLAS_TF32_TENSOR_OP_MATH);
    return CUBLAS_STATUS_SUCCESS;
  });
}
