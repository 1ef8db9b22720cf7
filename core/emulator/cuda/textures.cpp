// Textures and surfaces, by the rules of the appendix on texture fetching in CUDA's guide.
#include <gpulab/emulator/parts/narrow_floats.h>

#include <cmath>
#include <cstring>

#include "emulator/cuda/arrays.hpp"
#include "emulator/host/host.hpp"

using namespace gpulab::emulator;
using gpulab_emulator::Lookup, gpulab_emulator::Texel;

namespace {

using Point = std::array<std::int64_t, 3>;

struct Texture {
  Address start = 0;  // 0 once it is destroyed
  cudaChannelFormatDesc format = {};
  Point size = {1, 1, 1};
  std::size_t pitch = 0;
  cudaTextureDesc sampling = {};

  Address address_at(const Point& at) const {
    return start + static_cast<std::size_t>(at[2] * size[1] + at[1]) * pitch +
           static_cast<std::size_t>(at[0]) * bytes_of(format);
  }
  bool gives_floats() const {
    return format.f == cudaChannelFormatKindFloat ||
           sampling.readMode == cudaReadModeNormalizedFloat;
  }
};

// A handle counts from 1.
std::vector<Texture> textures;

std::optional<Texture> texture_over(const cudaResourceDesc& resource) {
  const auto count = [](std::size_t size) { return static_cast<std::int64_t>(size); };
  if (resource.resType == cudaResourceTypeArray) {
    cudaArray_const_t array = resource.res.array.array;
    if (!is_array(array)) return std::nullopt;
    const auto [width, height, depth] = array->extent;
    return Texture{address_of(array->data),
                   array->format,
                   {count(width), count(height), count(depth)},
                   width * bytes_of(array->format)};
  }
  const auto& [data, format, width, height, pitch] = resource.res.pitch2D;
  const Region* region = runtime().regions.find(address_of(resource.res.linear.devPtr));
  if (!region || bytes_of(resource.res.linear.desc) == 0) return std::nullopt;
  if (resource.resType == cudaResourceTypePitch2D)
    return pitch % 32 == 0 ? std::optional(Texture{
                                 address_of(data), format, {count(width), count(height), 1}, pitch})
                           : std::nullopt;
  const auto& linear = resource.res.linear;
  const std::size_t bytes =
      std::min(linear.sizeInBytes, region->start + region->bytes - address_of(linear.devPtr));
  return Texture{
      address_of(linear.devPtr), linear.desc, {count(bytes / bytes_of(linear.desc)), 1, 1}};
}

[[noreturn]] void fail_lookup(const void* caller, bool is_outside) {
  runtime().witness(gpulab::evidence::BadTexture{
      .frames = {site_of(caller)}, .thread = running.block->thread_id(), .is_outside = is_outside});
  running.block->abandon({.sort = BlockEnding::Sort::faulted, .error = cudaErrorIllegalAddress});
}

const Texture& texture_named(unsigned long long handle, const void* caller) {
  if (!running.block) end_process(gpulab::evidence::GpuCodeCalled{.frames = frames()});
  if (handle - 1 >= textures.size() || textures[handle - 1].start == 0) fail_lookup(caller, false);
  return textures[handle - 1];
}

unsigned read_channel(const Texture& texture, Address address) {
  const int bits = texture.format.x;
  unsigned word = 0;
  if (bits == 32) {
    std::memcpy(&word, bytes_at(address), sizeof word);
    return word;
  }
  std::memcpy(&word, bytes_at(address), static_cast<std::size_t>(bits / 8));
  if (texture.format.f == cudaChannelFormatKindFloat)
    return std::bit_cast<unsigned>(
        gpulab_emulator::HalfFormat::widen(static_cast<std::uint16_t>(word)));
  const bool is_signed = texture.format.f == cudaChannelFormatKindSigned;
  const int value =
      is_signed ? static_cast<int>(word << (32 - bits)) >> (32 - bits) : static_cast<int>(word);
  if (!texture.gives_floats()) return static_cast<unsigned>(value);
  const int largest = (1 << (is_signed ? bits - 1 : bits)) - 1;
  return std::bit_cast<unsigned>(
      std::max(-1.0F, static_cast<float>(value) / static_cast<float>(largest)));
}

// A coordinate of -1 is in the border.
Texel read_texel(const Texture& texture, const Point& at, const void* caller) {
  if (at[0] < 0 || at[1] < 0 || at[2] < 0)
    return std::bit_cast<Texel>(texture.sampling.borderColor);
  const Address address = texture.address_at(at);
  const std::size_t bytes = bytes_of(texture.format),
                    step = static_cast<std::size_t>(texture.format.x / 8);
  watch_hardware_access(caller, AccessKind::read, address, bytes);
  if (bytes == sizeof(unsigned) && step == bytes) return {{read_channel(texture, address)}};
  Texel texel{};
  for (std::size_t c = 0; c * step < bytes; ++c)
    texel.channels[c] = read_channel(texture, address + c * step);
  return texel;
}

// std::floor is a call, on a CPU that may lack SSE4.
std::int64_t floor_of(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return static_cast<double>(whole) > value ? whole - 1 : whole;
}

// Without normalized coordinates, wrapping and mirroring are clamping.
std::int64_t addressed(const Texture& texture, std::size_t axis, std::int64_t index) {
  const std::int64_t size = texture.size[axis];
  if (index >= 0 && index < size) return index;
  const cudaTextureAddressMode mode = texture.sampling.addressMode[axis];
  if (mode == cudaAddressModeBorder) return -1;
  if (mode == cudaAddressModeClamp || texture.sampling.normalizedCoords == 0)
    return index < 0 ? 0 : size - 1;
  const std::int64_t period = mode == cudaAddressModeWrap ? size : 2 * size,
                     within = (index % period + period) % period;
  return within < size ? within : period - 1 - within;
}

// The hardware keeps 8 bits of each weight.
Texel interpolate(const Texture& texture, const std::array<float, 3>& place, std::size_t axes,
                  Point at, const void* caller) {
  std::array<std::int64_t, 3> in_256ths{};
  unsigned axes_between_texels = 0;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    in_256ths[axis] = floor_of(256.0 * place[axis] - 127.5);
    if (in_256ths[axis] % 256 != 0) axes_between_texels |= 1U << axis;
  }
  std::array<float, 4> sum{};
  for (unsigned corner = 0; corner <= axes_between_texels; ++corner) {
    if ((corner & ~axes_between_texels) != 0) continue;
    float weight = 1;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const float part = static_cast<float>(in_256ths[axis] & 255) / 256;
      const bool is_above = (corner >> axis & 1) != 0;
      weight *= is_above ? part : 1 - part;
      at[axis] = addressed(texture, axis, (in_256ths[axis] >> 8) + (is_above ? 1 : 0));
    }
    const auto values = std::bit_cast<std::array<float, 4>>(read_texel(texture, at, caller));
    for (std::size_t c = 0; c < sum.size(); ++c) sum[c] += weight * values[c];
  }
  return std::bit_cast<Texel>(sum);
}

// The face that the direction points to, and the place on it from 0 to 1.
std::pair<int, std::array<float, 3>> place_on_cube(float x, float y, float z) {
  const auto on = [](int face, float s, float t, float major) {
    return std::pair{major < 0 ? face + 1 : face, std::array{(s / std::abs(major) + 1) / 2,
                                                             (t / std::abs(major) + 1) / 2, 0.0F}};
  };
  if (std::abs(x) > std::abs(y) && std::abs(x) > std::abs(z)) return on(0, x < 0 ? z : -z, -y, x);
  return std::abs(y) > std::abs(z) ? on(2, x, y < 0 ? -z : z, y) : on(4, z < 0 ? -x : x, -y, z);
}

}  // namespace

Texel gpulab_emulator::sample_texture(cudaTextureObject_t handle, Lookup lookup, float x, float y,
                                      float z, int index_or_layer) {
  const Texture& texture = texture_named(handle, GPULAB_CALLER);
  if (lookup == Lookup::by_index)
    return index_or_layer >= 0 && index_or_layer < texture.size[0]
               ? read_texel(texture, {index_or_layer, 0, 0}, GPULAB_CALLER)
               : Texel();
  auto [layer, place] = lookup == Lookup::in_cube ? place_on_cube(x, y, z)
                                                  : std::pair{index_or_layer, std::array{x, y, z}};
  const std::size_t axes = lookup == Lookup::in_cube ? 2 : static_cast<std::size_t>(lookup);
  const bool is_normalized = texture.sampling.normalizedCoords != 0 || lookup == Lookup::in_cube;
  Point at = {0, 0, std::clamp<std::int64_t>(layer, 0, texture.size[2] - 1)};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    if (is_normalized) place[axis] *= static_cast<float>(texture.size[axis]);
    at[axis] = addressed(texture, axis, floor_of(place[axis]));
  }
  return texture.sampling.filterMode == cudaFilterModeLinear
             ? interpolate(texture, place, axes, at, GPULAB_CALLER)
             : read_texel(texture, at, GPULAB_CALLER);
}

void* gpulab_emulator::surface_element(cudaSurfaceObject_t handle, int x, int y, int z,
                                       size_t bytes, cudaSurfaceBoundaryMode mode) {
  const Texture& surface = texture_named(handle, GPULAB_CALLER);
  const Point asked = {x, y, z}, last = {static_cast<std::int64_t>(surface.pitch - bytes),
                                         surface.size[1] - 1, surface.size[2] - 1};
  Point at = asked;
  for (std::size_t axis = 0; axis < at.size(); ++axis)
    at[axis] = std::clamp<std::int64_t>(at[axis], 0, last[axis]);
  if (at != asked && mode == cudaBoundaryModeTrap) fail_lookup(GPULAB_CALLER, true);
  if (at != asked && mode == cudaBoundaryModeZero) return nullptr;
  return bytes_at(surface.address_at({0, at[1], at[2]})) + at[0];
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const void*) {
  return api(__func__, [&] {
    std::optional<Texture> texture = texture_over(*resource);
    if (!texture) return cudaErrorInvalidValue;
    texture->sampling = *sampling;
    const bool filters =
        sampling->filterMode == cudaFilterModeLinear && resource->resType != cudaResourceTypeLinear;
    if (filters && !texture->gives_floats()) return cudaErrorInvalidFilterSetting;
    textures.push_back(*texture);
    *handle = textures.size();
    return cudaSuccess;
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  if (handle - 1 < textures.size()) textures[handle - 1].start = 0;
  return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  const cudaTextureDesc plain{};
  return cudaCreateTextureObject(surface, resource, &plain, nullptr);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return cudaDestroyTextureObject(surface);
}
