// CUDA 12 dropped these. Each is a variable of the host's that holds a texture object.
#pragma once

#include "fetches.h"

namespace gpulab_emulator {

template <class T, cudaTextureReadMode Mode>
struct TextureReference {
  static constexpr size_t channel_bytes = sizeof(typename ChannelOf<T>::Type),
                          channels = sizeof(T) / channel_bytes;
  using Normalized =
      std::conditional_t<channels == 1, float, std::conditional_t<channels == 2, float2, float4>>;
  using Value = std::conditional_t<Mode == cudaReadModeElementType, T, Normalized>;

  // Kernels read it, though it is the host's.
  [[gnu::noipa, gnu::no_sanitize_thread]] cudaTextureObject_t bound() const { return object; }

  cudaError_t bind(const cudaResourceDesc& resource) {
    const cudaTextureDesc sampling = {
        {addressMode[0], addressMode[1], addressMode[2]}, filterMode, Mode, 0, {}, normalized, 0};
    return cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
  }

  int normalized = 0;
  cudaTextureFilterMode filterMode = cudaFilterModePoint;
  cudaTextureAddressMode addressMode[3] = {cudaAddressModeClamp, cudaAddressModeClamp,
                                           cudaAddressModeClamp};
  cudaChannelFormatDesc channelDesc = cudaCreateChannelDesc<T>();
  cudaTextureObject_t object = 0;
};

}  // namespace gpulab_emulator

template <class T, int Dimensions = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : gpulab_emulator::TextureReference<T, Mode> {};

// NOLINTBEGIN(bugprone-macro-parentheses): a function's name
#define GPULAB_BY_REFERENCE(fetch)                                                              \
  template <class T, cudaTextureReadMode Mode, class... Place>                                  \
  auto fetch(const gpulab_emulator::TextureReference<T, Mode>& reference, Place... place) {     \
    return fetch<typename gpulab_emulator::TextureReference<T, Mode>::Value>(reference.bound(), \
                                                                             place...);         \
  }
// NOLINTEND(bugprone-macro-parentheses)

GPULAB_BY_REFERENCE(tex1Dfetch)
GPULAB_BY_REFERENCE(tex1D)
GPULAB_BY_REFERENCE(tex2D)
GPULAB_BY_REFERENCE(tex3D)

template <class Reference>
GPULAB_RETIRED(texture)
cudaError_t cudaBindTexture(size_t* offset, Reference& reference, const void* data,
                            size_t bytes = 0xffffffff) {
  if (offset) *offset = 0;
  cudaResourceDesc resource = {cudaResourceTypeLinear, {}};
  resource.res.linear = {const_cast<void*>(data), reference.channelDesc, bytes};
  return reference.bind(resource);
}

template <class Reference>
GPULAB_RETIRED(texture)
cudaError_t cudaBindTexture(size_t* offset, Reference& reference, const void* data,
                            const cudaChannelFormatDesc& format, size_t bytes = 0xffffffff) {
  reference.channelDesc = format;
  return cudaBindTexture(offset, reference, data, bytes);
}

template <class Reference>
GPULAB_RETIRED(texture)
cudaError_t cudaBindTexture2D(size_t* offset, Reference& reference, const void* data,
                              const cudaChannelFormatDesc& format, size_t width, size_t height,
                              size_t pitch) {
  if (offset) *offset = 0;
  cudaResourceDesc resource = {cudaResourceTypePitch2D, {}};
  resource.res.pitch2D = {const_cast<void*>(data), format, width, height, pitch};
  return reference.bind(resource);
}

template <class Reference>
GPULAB_RETIRED(texture)
cudaError_t cudaBindTextureToArray(Reference& reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc& = {}) {
  return reference.bind({cudaResourceTypeArray, {{const_cast<cudaArray_t>(array)}}});
}

template <class Reference>
cudaError_t cudaUnbindTexture(Reference& reference) {
  return cudaDestroyTextureObject(std::exchange(reference.object, 0));
}
