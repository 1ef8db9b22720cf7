// What kernels do with textures and surfaces.
#pragma once

#include "textures.h"

namespace gpulab_emulator {

template <class T>
T sample(cudaTextureObject_t texture, Lookup lookup, float x, float y, float z,
         int index_or_layer) {
  using Channel = typename ChannelOf<T>::Type;
  const Texel texel = sample_texture(texture, lookup, x, y, z, index_or_layer);
  constexpr size_t channel_bytes = sizeof(Channel);
  struct {
    Channel channels[sizeof(T) / channel_bytes];
  } value;
  for (size_t c = 0; c < sizeof(T) / channel_bytes; ++c) {
    if constexpr (std::is_same_v<Channel, float>) {
      value.channels[c] = __builtin_bit_cast(float, texel.channels[c]);
    } else {
      value.channels[c] = static_cast<Channel>(texel.channels[c]);
    }
  }
  return __builtin_bit_cast(T, value);
}

}  // namespace gpulab_emulator

template <class T>
T tex1Dfetch(cudaTextureObject_t texture, int index) {
  return gpulab_emulator::sample<T>(texture, gpulab_emulator::Lookup::by_index, 0, 0, 0, index);
}
template <class T>
T tex1DLayered(cudaTextureObject_t texture, float x, int layer) {
  return gpulab_emulator::sample<T>(texture, gpulab_emulator::Lookup::in_1d, x, 0, 0, layer);
}
template <class T>
T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer) {
  return gpulab_emulator::sample<T>(texture, gpulab_emulator::Lookup::in_2d, x, y, 0, layer);
}
template <class T>
T tex1D(cudaTextureObject_t texture, float x) {
  return tex1DLayered<T>(texture, x, 0);
}
template <class T>
T tex2D(cudaTextureObject_t texture, float x, float y) {
  return tex2DLayered<T>(texture, x, y, 0);
}
template <class T>
T tex3D(cudaTextureObject_t texture, float x, float y, float z) {
  return gpulab_emulator::sample<T>(texture, gpulab_emulator::Lookup::in_3d, x, y, z, 0);
}
template <class T>
T texCubemap(cudaTextureObject_t texture, float x, float y, float z) {
  return gpulab_emulator::sample<T>(texture, gpulab_emulator::Lookup::in_cube, x, y, z, 0);
}

template <class T>
T surf3Dread(cudaSurfaceObject_t surface, int x, int y, int z,
             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  const void* element = gpulab_emulator::surface_element(surface, x, y, z, sizeof(T), mode);
  return element ? *static_cast<const T*>(element) : T();
}
template <class T>
void surf3Dwrite(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  if (void* element = gpulab_emulator::surface_element(surface, x, y, z, sizeof(T), mode))
    *static_cast<T*>(element) = value;
}
template <class T>
T surf2Dread(cudaSurfaceObject_t surface, int x, int y,
             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return surf3Dread<T>(surface, x, y, 0, mode);
}
template <class T>
void surf2Dread(T* value, cudaSurfaceObject_t surface, int x, int y,
                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *value = surf3Dread<T>(surface, x, y, 0, mode);
}
template <class T>
void surf2Dwrite(T value, cudaSurfaceObject_t surface, int x, int y,
                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  surf3Dwrite(value, surface, x, y, 0, mode);
}
