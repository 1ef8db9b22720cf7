// The runtime's functions that allocate, free and pin memory.
#include "emulator/context.hpp"
#include "emulator/transfers.hpp"

using namespace gpulab::emulator;

namespace {

cudaError_t allocate(const char* call, void** pointer, size_t bytes, Space space) {
  return api(call, [&] {
    if (!pointer) return cudaErrorInvalidValue;
    const Region* region =
        bytes == 0 ? nullptr : regions().allocate(bytes, space, current_device());
    host_access(address_of(static_cast<void*>(pointer)), sizeof *pointer, true);
    *pointer = region ? bytes_at(region->start) : nullptr;
    return region || bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
  });
}

// Null, after a report, unless it is the start of a live allocation of that side.
Region* allocation_at(const char* call, void* pointer, bool pinned) {
  Region* region = regions().find(address_of(pointer));
  const bool ours =
      region && region->start == address_of(pointer) && region->origin == Origin::allocated;
  if (ours && !region->freed && (region->space == Space::pinned) == pinned) return region;
  Report report{"suspect", "bad-free"};
  report.text = fmt::format("At {}, {} is given ", report.at(image().frames()), call);
  report.hint =
      "Free each allocation once: cudaMalloc's with cudaFree, and cudaMallocHost's with "
      "cudaFreeHost.";
  if (ours && region->freed) {
    report.text +=
        fmt::format("memory that was freed already, at {}.", report.at(region->freed_at));
  } else if (region && region->origin == Origin::lab) {
    report.text += region->name + ", which belongs to the caller.";
    if (region->on_gpu()) report.severity = "error";  // a GPU would do it
  } else {
    report.text += "a pointer that it did not allocate.";
  }
  send(report);
  return nullptr;
}

// Freeing waits for the device, and much right code has no other wait.
cudaError_t release(const char* call, void* pointer, bool pinned) {
  return api(call, [&] {
    if (!pointer) return cudaSuccess;
    Region* region = allocation_at(call, pointer, pinned);
    if (!region) return cudaErrorInvalidValue;
    for (int device = 0; is_device(device); ++device) {
      if (device == region->device || region->space != Space::device) host_waits_for_device(device);
    }
    regions().release(*region, image().frames());
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return allocate(__func__, pointer, bytes, Space::device);
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t) {
  return allocate(__func__, pointer, bytes, Space::device);
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned) {
  return allocate(__func__, pointer, bytes, Space::managed);
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return allocate(__func__, pointer, bytes, Space::pinned);
}
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned) {
  return allocate(__func__, pointer, bytes, Space::pinned);
}
cudaError_t cudaFree(void* pointer) { return release(__func__, pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return release(__func__, pointer, true); }

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return allocate(__func__, pointer, *pitch * height, Space::device);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
  return api(__func__, [&] {
    if (!pointer) return cudaSuccess;
    Stream* stream = stream_of(handle);
    Region* region = allocation_at("cudaFreeAsync", pointer, false);
    if (!stream || !region) return cudaErrorInvalidValue;
    record_use({region->start, region->bytes, 1, 0, true}, order().begin(*stream, "cudaFreeAsync"),
               *stream);
    regions().release(*region, image().frames());
    return cudaSuccess;
  });
}

// A lab's buffer counts as pinned while any part of it is.
cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
  return api(__func__, [&] {
    const Extent extent{address_of(pointer), bytes};
    if (!pointer || bytes == 0 || !is_usable(extent, "cudaHostRegister"))
      return cudaErrorInvalidValue;
    Region* region = region_of(extent);
    if (region && !region->on_host()) return cudaErrorInvalidValue;
    auto& registered = context().registered;
    const auto after = registered.lower_bound(extent.start + bytes);
    if (after != registered.begin() &&
        std::prev(after)->first + std::prev(after)->second > extent.start)
      return cudaErrorHostMemoryAlreadyRegistered;
    if (region && region->space == Space::pinned && region->registrations == 0)
      return cudaErrorHostMemoryAlreadyRegistered;
    registered[extent.start] = bytes;
    if (!region)
      region = &regions().add(
          {extent.start, bytes, Space::pinned, Origin::registered, 0, 0, "", 0, image().frames()});
    region->space = Space::pinned;
    ++region->registrations;
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api(__func__, [&] {
    Region* region = regions().find(address_of(pointer));
    if (context().registered.erase(address_of(pointer)) == 0 || !region)
      return cudaErrorHostMemoryNotRegistered;
    host_waits_for_device(current_device());
    if (--region->registrations == 0) region->space = Space::pageable;
    if (region->origin == Origin::registered) regions().remove(region->start);
    return cudaSuccess;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned) {
  return api(__func__, [&] {
    const Region* region = regions().find(address_of(host));
    if (!region || region->space != Space::pinned) return cudaErrorInvalidValue;
    *device = host;
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api(__func__, [&] {
    const Region* region = regions().find(address_of(pointer));
    void* same = const_cast<void*>(pointer);
    *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, same};
    if (!region || region->freed || !region->holds(address_of(pointer), 1) ||
        region->space == Space::pageable)
      return cudaSuccess;
    *attributes = {region->on_gpu()    ? cudaMemoryTypeDevice
                   : region->on_host() ? cudaMemoryTypeHost
                                       : cudaMemoryTypeManaged,
                   region->device, same, region->on_gpu() ? nullptr : same};
    return cudaSuccess;
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return api(__func__, [&] {
    *total = device_bytes;
    *free = device_bytes - regions().bytes_in_use(current_device());
    return cudaSuccess;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation to, unsigned,
                                 cudaStream_t) {
  return api(__func__, [&] {
    const Region* region = regions().find(address_of(pointer));
    if (to.type == cudaMemLocationTypeDevice && !is_device(to.id)) return cudaErrorInvalidDevice;
    return region && region->space == Space::managed && region->holds(address_of(pointer), bytes)
               ? cudaSuccess
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return api(__func__, [&] {
    const Region* region = regions().find(address_of(symbol));
    if (!region || region->origin != Origin::variable || region->start != address_of(symbol))
      return cudaErrorInvalidSymbol;
    *address = bytes_at(region->start);
    return cudaSuccess;
  });
}
