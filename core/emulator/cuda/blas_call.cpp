// cuBLAS's handles, its copies, and the checks on a call's operands.
#include "emulator/cuda/blas_call.hpp"

using namespace gpulab::emulator;
namespace evidence = gpulab::evidence;

namespace {

using Misuse = evidence::BlasMisuse::Sort;

std::map<cublasHandle_t, std::unique_ptr<cublasContext>> handles;

cublasStatus_t with_handle(cublasHandle_t handle, const std::function<cublasStatus_t()>& body) {
  if (handles.contains(handle)) return body();
  runtime().witness(evidence::BlasMisuse{.sort = Misuse::no_handle, .frames = frames()});
  return CUBLAS_STATUS_NOT_INITIALIZED;
}

template <class T>
cublasStatus_t set_option(cublasHandle_t handle, T cublasContext::* option, T value) {
  return with_handle(handle, [&] {
    handle->*option = value;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t copy_matrix(int rows, int columns, int bytes, const void* from, int from_leading,
                           void* to, int to_leading, cudaMemcpyKind kind) {
  if (rows < 0 || columns < 0 || bytes <= 0 ||
      std::min(from_leading, to_leading) < std::max(rows, 1))
    return CUBLAS_STATUS_INVALID_VALUE;
  const auto size = [&](int count) {
    return static_cast<std::size_t>(count) * static_cast<std::size_t>(bytes);
  };
  const cudaError_t error =
      from_leading == rows && to_leading == rows
          ? cudaMemcpy(to, from, size(rows) * static_cast<std::size_t>(columns), kind)
          : cudaMemcpy2D(to, size(to_leading), from, size(from_leading), size(rows),
                         static_cast<std::size_t>(columns), kind);
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

BlasCall::BlasCall(const char* name, cublasHandle_t handle)
    : call_{.library = "cublas", .name = name} {
  status_ = with_handle(handle, [&] {
    context_ = *handle;
    return CUBLAS_STATUS_SUCCESS;
  });
  call_.device = context_.device;
  call_.stream = context_.stream;
}

void BlasCall::fail(cublasStatus_t status, evidence::BlasMisuse event) {
  if (status_ != CUBLAS_STATUS_SUCCESS) return;
  status_ = status;
  event.frames = frames();
  event.call = call_.name;
  runtime().witness(event);
}

void BlasCall::use(const char* name, Extent extent, std::size_t element_bytes, int rows,
                   int columns, int leading) {
  if (rows < 0 || columns < 0 || leading < std::max(1, rows))
    return fail(
        CUBLAS_STATUS_INVALID_VALUE,
        {.sort = Misuse::leading_dimension, .matrix = name, .leading = leading, .rows = rows});
  if (rows == 0 || columns == 0) return;
  extent.width = element_bytes * static_cast<std::size_t>(rows);
  extent.pitch = element_bytes * static_cast<std::size_t>(leading);
  extent.rows = static_cast<std::size_t>(columns);
  if (rows == leading)
    extent = {.start = extent.start, .width = extent.span(), .kind = extent.kind};
  const Region* region = region_of(runtime(), extent);
  if (!region || region->space == Space::pageable)
    return fail(CUBLAS_STATUS_EXECUTION_FAILED, {.sort = Misuse::matrix_on_host, .matrix = name});
  if (region->on_gpu() && region->device != context_.device)
    return fail(CUBLAS_STATUS_EXECUTION_FAILED,
                {.sort = Misuse::matrix_on_other_device, .matrix = name});
  call_.uses.push_back(extent);
}

bool BlasCall::use_scalar(const Extent& extent) {
  const Region* region = region_of(runtime(), extent);
  const bool is_on_device = context_.pointers == CUBLAS_POINTER_MODE_DEVICE;
  if (extent.start == 0 && status_ == CUBLAS_STATUS_SUCCESS) status_ = CUBLAS_STATUS_INVALID_VALUE;
  if (!is_on_device && region && region->on_gpu())
    fail(CUBLAS_STATUS_EXECUTION_FAILED, {.sort = Misuse::scalars_on_device});
  if (is_on_device && (!region || region->space == Space::pageable))
    fail(CUBLAS_STATUS_EXECUTION_FAILED, {.sort = Misuse::scalars_on_host});
  if (is_on_device) call_.uses.push_back(extent);
  return status_ == CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t BlasCall::run(std::function<void()> work) {
  if (status_ != CUBLAS_STATUS_SUCCESS) return status_;
  call_.work = std::move(work);
  return run_library_call(call_) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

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

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  return with_handle(handle, [&] {
    *stream = handle->stream;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int bytes, const void* from, int from_leading,
                               void* to, int to_leading) {
  return copy_matrix(rows, columns, bytes, from, from_leading, to, to_leading,
                     cudaMemcpyHostToDevice);
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int bytes, const void* from, int from_leading,
                               void* to, int to_leading) {
  return copy_matrix(rows, columns, bytes, from, from_leading, to, to_leading,
                     cudaMemcpyDeviceToHost);
}

cublasStatus_t cublasSetVector(int n, int bytes, const void* from, int from_step, void* to,
                               int to_step) {
  return cublasSetMatrix(1, n, bytes, from, from_step, to, to_step);
}

cublasStatus_t cublasGetVector(int n, int bytes, const void* from, int from_step, void* to,
                               int to_step) {
  return cublasGetMatrix(1, n, bytes, from, from_step, to, to_step);
}
