// cublasSgemm, and the handle that it needs.
#include <gpulab/emulator/cublas_v2.h>

#include <cmath>

#include "emulator/cuda/runtime.hpp"

using namespace gpulab::emulator;
namespace evidence = gpulab::evidence;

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
    return {.start = address_of(data),
            .width = size(rows) * sizeof(float),
            .rows = size(columns),
            .pitch = size(leading) * sizeof(float),
            .kind = written ? AccessKind::write : AccessKind::read};
  }
};

Matrix stored(const char* name, const float* data, cublasOperation_t operation, int rows,
              int columns, int leading) {
  const bool transposed = operation != CUBLAS_OP_N;
  return {.name = name,
          .data = data,
          .rows = transposed ? columns : rows,
          .columns = transposed ? rows : columns,
          .leading = leading,
          .transposed = transposed};
}

using Misuse = evidence::BlasMisuse::Sort;

cublasStatus_t fail(cublasStatus_t status, Misuse sort, const Matrix* matrix = nullptr) {
  evidence::BlasMisuse event{.sort = sort, .frames = frames()};
  if (matrix) {
    event.matrix = matrix->name;
    event.leading = matrix->leading;
    event.rows = matrix->rows;
  }
  runtime().witness(event);
  return status;
}

cublasStatus_t with_handle(cublasHandle_t handle, const std::function<cublasStatus_t()>& body) {
  return handles.contains(handle) ? body() : fail(CUBLAS_STATUS_NOT_INITIALIZED, Misuse::no_handle);
}

template <class T>
cublasStatus_t set_option(cublasHandle_t handle, T cublasContext::* option, T value) {
  return with_handle(handle, [&] {
    handle->*option = value;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t check_matrix(const Matrix& matrix, bool written, int device) {
  if (matrix.rows < 0 || matrix.columns < 0 || matrix.leading < std::max(1, matrix.rows))
    return fail(CUBLAS_STATUS_INVALID_VALUE, Misuse::leading_dimension, &matrix);
  if (matrix.rows == 0 || matrix.columns == 0) return CUBLAS_STATUS_SUCCESS;
  const Region* region = region_of(runtime(), matrix.extent(written));
  if (!region || region->space == Space::pageable)
    return fail(CUBLAS_STATUS_EXECUTION_FAILED, Misuse::matrix_on_host, &matrix);
  if (region->on_gpu() && region->device != device)
    return fail(CUBLAS_STATUS_EXECUTION_FAILED, Misuse::matrix_on_other_device, &matrix);
  return is_usable(matrix.extent(written), "cublasSgemm") ? CUBLAS_STATUS_SUCCESS
                                                          : CUBLAS_STATUS_EXECUTION_FAILED;
}

cublasStatus_t check_scalar(const float* scalar, cublasPointerMode_t mode) {
  if (!scalar) return CUBLAS_STATUS_INVALID_VALUE;
  const Extent extent{.start = address_of(scalar), .width = sizeof *scalar};
  const Region* region = region_of(runtime(), extent);
  if (mode == CUBLAS_POINTER_MODE_HOST && region && region->on_gpu())
    return fail(CUBLAS_STATUS_EXECUTION_FAILED, Misuse::scalars_on_device);
  if (mode == CUBLAS_POINTER_MODE_DEVICE && (!region || region->space == Space::pageable))
    return fail(CUBLAS_STATUS_EXECUTION_FAILED, Misuse::scalars_on_host);
  return is_usable(extent, "cublasSgemm") ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

// TF32 keeps 10 bits of the fraction.
float as_tf32(float value) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x1000) & ~0x1fffU);
}

// A column of c at a time, so that the inner loop walks along a column of a.
void multiply(const Matrix& a, const Matrix& b, const Matrix& c, int depth, float alpha, float beta,
              bool tf32) {
  const auto rounded = [&](float value) { return tf32 ? as_tf32(value) : value; };
  std::vector<float> sums(static_cast<std::size_t>(c.rows));
  for (std::ptrdiff_t j = 0; j < c.columns; ++j) {
    std::ranges::fill(sums, 0);
    for (std::ptrdiff_t l = 0; l < depth; ++l) {
      const float factor = rounded(b.at(l, j));
      for (std::ptrdiff_t i = 0; i < c.rows; ++i) sums[i] += rounded(a.at(i, l)) * factor;
    }
    for (std::ptrdiff_t i = 0; i < c.rows; ++i)
      const_cast<float*>(c.data)[i + j * c.leading] =
          alpha * sums[i] + (beta == 0 ? 0 : beta * c.at(i, j));
  }
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  auto made = std::make_unique<cublasContext>(cublasContext{host_thread().device});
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
    Stream* stream =
        handle->stream ? stream_of(handle->stream) : &runtime().order.legacy(handle->device);
    if (!stream) return CUBLAS_STATUS_EXECUTION_FAILED;
    for (const float* scalar : {alpha, beta}) {
      if (const auto status = check_scalar(scalar, handle->pointers);
          status != CUBLAS_STATUS_SUCCESS)
        return status;
    }
    Runtime& cuda = runtime();
    cuda.witness(
        evidence::LibraryCall{.frames = frames(), .library = "cublas", .device = handle->device});
    cuda.totals.stored_bytes = cuda.totals.reach = std::nullopt;
    if (cuda.suppresses_launches || cuda.budget.is_dry() || m == 0 || n == 0)
      return CUBLAS_STATUS_SUCCESS;
    begin_operation(*stream, evidence::Operation::Sort::call, "cublasSgemm", frames());
    for (const auto& matrix : matrices) {
      if (matrix.rows > 0 && matrix.columns > 0)
        record_use(cuda, matrix.extent(&matrix == &matrices[2]), stream->clock);
    }
    multiply(matrices[0], matrices[1], matrices[2], k, *alpha, *beta,
             handle->math == CUBLAS_TF32_TENSOR_OP_MATH);
    const Extent result = matrices[2].extent(true);
    cuda.authorship.credit_changes_to_gpu(region_of(cuda, result)->on_gpu() ? 0 : result.span());
    return CUBLAS_STATUS_SUCCESS;
  });
}
