// No profiler listens on the emulator, so ranges and marks do nothing.
#pragma once

#include <stdint.h>

#include "../parts/language.h"

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE sizeof(nvtxEventAttributes_t)
#define NVTX_COLOR_ARGB 1
#define NVTX_MESSAGE_TYPE_ASCII 1

// NOLINTBEGIN(modernize-use-using): this is C
typedef uint64_t nvtxRangeId_t;
typedef struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  union {
    const char* ascii;
  } message;
} nvtxEventAttributes_t;
// NOLINTEND(modernize-use-using)

GPULAB_INLINE int gpulab_nvtx_ignore(const void* message) {
  return message == 0 ? -1 : 0;
}  // NOLINT(modernize-use-nullptr)

#define nvtxRangePush gpulab_nvtx_ignore
#define nvtxRangePushA gpulab_nvtx_ignore
#define nvtxRangePushEx gpulab_nvtx_ignore
#define nvtxRangeStart gpulab_nvtx_ignore
#define nvtxRangeStartA gpulab_nvtx_ignore
#define nvtxRangeStartEx gpulab_nvtx_ignore
#define nvtxMark gpulab_nvtx_ignore
#define nvtxMarkA gpulab_nvtx_ignore
#define nvtxMarkEx gpulab_nvtx_ignore
#define nvtxRangePop() gpulab_nvtx_ignore("")
#define nvtxRangeEnd(range) ((void)(range))
#define nvtxNameOsThread(thread, name) gpulab_nvtx_ignore(name)
#define nvtxNameOsThreadA(thread, name) gpulab_nvtx_ignore(name)
#define nvtxNameCudaStreamA(stream, name) gpulab_nvtx_ignore(name)
#define NVTX3_FUNC_RANGE()

#ifdef __cplusplus
namespace nvtx3 {

struct scoped_range {
  template <class... Attributes>
  explicit scoped_range(const Attributes&...) {}
};

template <class... Attributes>
void mark(const Attributes&...) {}

}  // namespace nvtx3
#endif
