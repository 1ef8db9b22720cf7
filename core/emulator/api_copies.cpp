// The runtime's functions that copy and fill memory.
#include <cstring>

#include "emulator/context.hpp"
#include "emulator/transfers.hpp"

using namespace gpulab::emulator;

namespace {

// Null stands for the synchronous form of a call.
using Queue = std::optional<cudaStream_t>;

bool is_on_gpu(const Region* region) { return region && region->on_gpu(); }
bool is_pageable(const Region* region) { return !region || region->space == Space::pageable; }

// Pinned and managed memory pass for either side.
bool suits(cudaMemcpyKind kind, const Region* to, const Region* from) {
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  return kind == cudaMemcpyDefault ||
         !((to_device && is_pageable(to)) || (from_device && is_pageable(from)));
}

cudaError_t refuse_direction(const char* call, cudaMemcpyKind kind, const Region* to,
                             const Region* from) {
  Report report{"error", "copy-direction"};
  report.text = fmt::format(
      "At {}, {} is told cudaMemcpy{}, but its destination is in {} memory and its source in {} "
      "memory.",
      report.at(image().frames()), call,
      std::array{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"}.at(kind),
      is_on_gpu(to) ? "GPU" : "host", is_on_gpu(from) ? "GPU" : "host");
  report.hint = "The destination comes first, as in memcpy.";
  return refuse(cudaErrorInvalidValue, report);
}

// A synchronous call is queued with the GPU that owns the memory.
Op begin_transfer(Stream& stream, const Queue& queue, std::string what,
                  std::initializer_list<const Region*> sides) {
  regions().use_variables_of(stream.device);
  for (const Region* side : sides) {
    if (is_on_gpu(side) && side->device != stream.device && !queue.value_or(nullptr))
      order().follow(stream, order().reach(order().legacy(side->device)));
  }
  const Op op = order().begin(stream, std::move(what));
  for (const Region* side : sides) {
    if (is_on_gpu(side) && side->device != stream.device && !queue.value_or(nullptr))
      order().follow(order().legacy(side->device), stream.clock);
  }
  return op;
}

void tell_of_copy(const Extent& to, const Extent& from, const Region* to_region,
                  const Region* from_region) {
  const bool down = is_on_gpu(from_region) && !is_on_gpu(to_region);
  const Region* host = down ? to_region : from_region;
  gpulab::Json event = {{"direction", down                     ? "d2h"
                                      : is_on_gpu(from_region) ? "d2d"
                                                               : "h2d"},
                        {"bytes", to.width * to.rows},
                        {"device", current_device()},
                        {"frames", image().frames()}};
  if (host && host->origin == Origin::lab)
    event.update({{"buffer", host->name}, {"offset", (down ? to : from).start - host->start}});
  send("copy", event);
}

cudaError_t copy(const char* call, Extent to, const Extent& from, cudaMemcpyKind kind,
                 const Queue& queue) {
  to.written = true;
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault)
    return cudaErrorInvalidMemcpyDirection;
  if (to.rows > 1 && (to.pitch < to.width || from.pitch < from.width))
    return cudaErrorInvalidPitchValue;
  if (to.width == 0 || to.rows == 0) return cudaSuccess;
  Stream* stream = stream_of(queue.value_or(nullptr));
  if (!stream) return cudaErrorInvalidResourceHandle;
  if (to.start == 0 || from.start == 0 || !is_usable(to, call) || !is_usable(from, call))
    return cudaErrorInvalidValue;
  const Region *to_region = region_of(to), *from_region = region_of(from);
  if (!suits(kind, to_region, from_region))
    return refuse_direction(call, kind, to_region, from_region);
  tell_of_copy(to, from, to_region, from_region);
  const Op op = begin_transfer(*stream, queue, "the copy", {to_region, from_region});
  // CUDA stages pageable memory, so a copy from it may be left in its stream, and a copy into it
  // may not.
  if (is_pageable(to_region) || (!queue && !(is_on_gpu(to_region) && is_on_gpu(from_region))))
    host_waits(*stream);
  if (context().devices[static_cast<std::size_t>(stream->device)].fault != cudaSuccess)
    return cudaSuccess;
  record_use(from, op, *stream);
  record_use(to, op, *stream);
  for (size_t row = 0; row < to.rows; ++row)
    std::memmove(bytes_at(to.start + row * to.pitch), bytes_at(from.start + row * from.pitch),
                 to.width);
  return cudaSuccess;
}

cudaError_t copy_bytes(const char* call, void* to, const void* from, size_t bytes,
                       cudaMemcpyKind kind, const Queue& queue) {
  return api(call, [&] {
    return copy(call, {address_of(to), bytes}, {address_of(from), bytes}, kind, queue);
  });
}

cudaError_t copy_symbol(const char* call, const void* symbol, size_t offset, const void* other,
                        size_t bytes, bool to_symbol, cudaMemcpyKind kind, const Queue& queue) {
  return api(call, [&] {
    const Region* variable = regions().find(address_of(symbol));
    if (!variable || variable->origin != Origin::variable || variable->start != address_of(symbol))
      return cudaErrorInvalidSymbol;
    if (to_symbol && image().is_read_only(variable->start))
      stop({"unsupported", "unsupported", "copying to a const variable"});
    const Extent inside{variable->start + offset, bytes}, outside{address_of(other), bytes};
    if (offset >= variable->bytes) return cudaErrorInvalidValue;
    return to_symbol ? copy(call, inside, outside, kind, queue)
                     : copy(call, outside, inside, kind, queue);
  });
}

cudaError_t fill(const char* call, Extent to, int value, const Queue& queue) {
  return api(call, [&] {
    to.written = true;
    if (to.width == 0 || to.rows == 0) return cudaSuccess;
    Stream* stream = stream_of(queue.value_or(nullptr));
    if (!stream) return cudaErrorInvalidResourceHandle;
    const Region* region = region_of(to);
    if (is_pageable(region) || !is_usable(to, call)) return cudaErrorInvalidValue;
    record_use(to, begin_transfer(*stream, queue, call, {region}), *stream);
    for (size_t row = 0; row < to.rows; ++row)
      std::memset(bytes_at(to.start + row * to.pitch), value, to.width);
    if (!queue && !region->on_gpu()) host_waits(*stream);
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copy_bytes(__func__, to, from, bytes, kind, {});
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy_bytes(__func__, to, from, bytes, kind, stream);
}

cudaError_t cudaMemcpyPeer(void* to, int, const void* from, int, size_t bytes) {
  return copy_bytes(__func__, to, from, bytes, cudaMemcpyDeviceToDevice, {});
}

cudaError_t cudaMemcpyPeerAsync(void* to, int, const void* from, int, size_t bytes,
                                cudaStream_t stream) {
  return copy_bytes(__func__, to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return api(__func__, [&] {
    return copy("cudaMemcpy2D", {address_of(to), width, height, to_pitch},
                {address_of(from), width, height, from_pitch}, kind, {});
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return api(__func__, [&] {
    return copy("cudaMemcpy2DAsync", {address_of(to), width, height, to_pitch},
                {address_of(from), width, height, from_pitch}, kind, stream);
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return copy_symbol(__func__, symbol, offset, from, bytes, true, kind, {});
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_symbol(__func__, symbol, offset, from, bytes, true, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return copy_symbol(__func__, symbol, offset, to, bytes, false, kind, {});
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_symbol(__func__, symbol, offset, to, bytes, false, kind, stream);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return fill(__func__, {address_of(to), bytes}, value, {});
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return fill(__func__, {address_of(to), bytes}, value, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fill(__func__, {address_of(to), width, height, pitch}, value, {});
}
