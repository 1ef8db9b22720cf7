// The runtime's functions that allocate, free and pin memory.
#include "emulator/cuda/capture.hpp"
#include "emulator/cuda/device_heap.hpp"
#include "emulator/host/access.hpp"

using namespace gpulab::emulator;
namespace evidence = gpulab::evidence;

namespace {

constexpr std::size_t largest_gpu_bytes = std::size_t{192} << 30;

// Sets `*pointer`, and then lets `prepare` finish the new region.
cudaError_t allocate(const char* call, void** pointer, evidence::Buffer buffer,
                     const std::function<void(Region&)>& prepare = {}) {
  return api(call, [&] {
    const Address target = address_of(static_cast<void*>(pointer));
    if (target == 0 || is_unset_pointer(target))
      return refuse(cudaErrorInvalidValue, evidence::NoAddress{.frames = frames(), .call = call});
    buffer.device = host_thread().device;
    buffer.made = frames();
    // As if its caller had stored there.
    const Site site = site_of_cuda_call(buffer.made);
    host_access(bytes_at(runtime().image.address_of_site(site) + 1), target, sizeof *pointer, true);
    Region* region = buffer.bytes == 0 ? nullptr : runtime().regions.allocate(buffer);
    // A real GPU may have that much.
    if (!region && buffer.bytes > 0 && buffer.bytes <= largest_gpu_bytes &&
        runtime().budget.is_program())
      end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::too_little_memory});
    *pointer = region ? bytes_at(region->start) : nullptr;
    if (region && prepare) prepare(*region);
    return region || buffer.bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
  });
}

cudaError_t allocate(const char* call, void** pointer, size_t bytes, Space space) {
  return allocate(call, pointer, {.space = space, .bytes = bytes});
}

// Null, after an event, unless it is the start of a live allocation of that side.
Region* allocation_at(const char* call, void* pointer, bool pinned) {
  Region* region = runtime().regions.find(address_of(pointer));
  const bool is_ours =
      region && region->start == address_of(pointer) && region->origin == Origin::allocated;
  if (is_ours && !region->freed && (region->space == Space::pinned) == pinned) return region;
  evidence::BadFree event{.frames = frames(), .call = call};
  if (region && region->holds(address_of(pointer), 1))
    event.location = region->location_of(address_of(pointer));
  refuse(cudaErrorInvalidValue, event);
  return nullptr;
}

// Whatever uses the memory must be sure to have ended before this, or to begin after it.
void queue_use_of_whole(const char* call, const Region& region, Stream& stream, AccessKind kind) {
  begin_operation(stream, evidence::Operation::Sort::call, call, frames());
  if (!runtime().budget.is_dry())
    record_use(runtime(), {.start = region.start, .width = region.bytes, .kind = kind},
               stream.clock);
}

evidence::FreedBy freed_by(const gpulab::Frames& place) {
  const Image& image = runtime().image;
  const bool in_destructor = std::ranges::any_of(place, [&](std::uint64_t site) {
    const Symbol* function = image.symbol_at(image.address_of_site(static_cast<Site>(site)));
    return function && function->is_destructor();
  });
  return in_destructor ? evidence::FreedBy::destructor : evidence::FreedBy::call;
}

// Freeing waits for the device, and much right code has no other wait. Memory from cudaMallocAsync
// is the exception: there CUDA takes it on trust that all its uses have ended.
cudaError_t release(const char* call, void* pointer, bool pinned) {
  return api(call, [&] {
    if (!pointer) return cudaSuccess;
    Region* region = allocation_at(call, pointer, pinned);
    if (!region) return cudaErrorInvalidValue;
    if (region->stream_ordered) {
      check_is_idle(runtime(), *region, call);
    } else {
      for (int device = 0; runtime().has_device(device); ++device) {
        if (device == region->device || region->space != Space::device)
          host_waits_for_device(device);
      }
    }
    const gpulab::Frames place = frames();
    runtime().regions.release(*region, place, freed_by(place));
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  if (running.block) {
    *pointer = allocate_in_kernel(GPULAB_CALLER, bytes);
    return cudaSuccess;
  }
  if (breaks_a_capture()) return api(__func__, [] { return cudaErrorStreamCaptureUnsupported; });
  return allocate(__func__, pointer, bytes, Space::device);
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t handle) {
  if (is_capturing(handle)) gpulab_emulator::lacks("allocating memory in a graph");
  return allocate(__func__, pointer, {.bytes = bytes}, [&](Region& region) {
    region.stream_ordered = true;
    if (Stream* stream = stream_of(handle))
      queue_use_of_whole("cudaMallocAsync", region, *stream, AccessKind::allocation);
  });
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
cudaError_t cudaFree(void* pointer) {
  if (!running.block) return release(__func__, pointer, false);
  free_in_kernel(GPULAB_CALLER, pointer);
  return cudaSuccess;
}
cudaError_t cudaFreeHost(void* pointer) { return release(__func__, pointer, true); }

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return allocate(__func__, pointer,
                  {.bytes = *pitch * height, .pitch = *pitch, .row_bytes = width});
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
  return api(__func__, [&] {
    if (!pointer) return cudaSuccess;
    Stream* stream = stream_of(handle);
    Region* region = allocation_at("cudaFreeAsync", pointer, false);
    if (!stream || !region) return cudaErrorInvalidValue;
    queue_use_of_whole("cudaFreeAsync", *region, *stream, AccessKind::write);
    runtime().regions.release(*region, frames());
    return cudaSuccess;
  });
}

// A lab's buffer counts as pinned while any part of it is.
cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
  return api(__func__, [&] {
    const Extent extent{address_of(pointer), bytes};
    if (!pointer || bytes == 0 || !is_usable(extent, "cudaHostRegister"))
      return cudaErrorInvalidValue;
    Region* region = region_of(runtime(), extent);
    if (region && !region->on_host()) return cudaErrorInvalidValue;
    auto& registered = runtime().registered;
    const auto after = registered.lower_bound(extent.start + bytes);
    if (after != registered.begin() &&
        std::prev(after)->first + std::prev(after)->second > extent.start)
      return cudaErrorHostMemoryAlreadyRegistered;
    if (region && region->space == Space::pinned && region->registrations == 0)
      return cudaErrorHostMemoryAlreadyRegistered;
    registered[extent.start] = bytes;
    if (!region) {
      const evidence::Buffer buffer{.origin = Origin::registered, .bytes = bytes, .made = frames()};
      region = &runtime().regions.add(Region(buffer, extent.start, 0));
    }
    region->space = Space::pinned;
    ++region->registrations;
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api(__func__, [&] {
    Region* region = runtime().regions.find(address_of(pointer));
    if (runtime().registered.erase(address_of(pointer)) == 0 || !region)
      return cudaErrorHostMemoryNotRegistered;
    host_waits_for_device(host_thread().device);
    if (--region->registrations == 0) region->space = Space::pageable;
    if (region->origin == Origin::registered) runtime().regions.remove(region->start);
    return cudaSuccess;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned) {
  return api(__func__, [&] {
    const Region* region = runtime().regions.find(address_of(host));
    if (!region || region->space != Space::pinned) return cudaErrorInvalidValue;
    *device = host;
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api(__func__, [&] {
    const Region* region = runtime().regions.find(address_of(pointer));
    void* same = const_cast<void*>(pointer);
    *attributes = {.type = cudaMemoryTypeUnregistered,
                   .device = -2,
                   .devicePointer = nullptr,
                   .hostPointer = same};
    if (!region || region->freed || !region->holds(address_of(pointer), 1) ||
        region->space == Space::pageable)
      return cudaSuccess;
    const cudaMemoryType if_reachable =
        region->on_host() ? cudaMemoryTypeHost : cudaMemoryTypeManaged;
    *attributes = {.type = region->on_gpu() ? cudaMemoryTypeDevice : if_reachable,
                   .device = region->device,
                   .devicePointer = same,
                   .hostPointer = region->on_gpu() ? nullptr : same};
    return cudaSuccess;
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return api(__func__, [&] {
    *total = device_bytes;
    *free = device_bytes - runtime().regions.bytes_in_use(host_thread().device);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation to, unsigned,
                                 cudaStream_t) {
  return api(__func__, [&] {
    const Region* region = runtime().regions.find(address_of(pointer));
    if (to.type == cudaMemLocationTypeDevice && !runtime().has_device(to.id))
      return cudaErrorInvalidDevice;
    return region && region->space == Space::managed && region->holds(address_of(pointer), bytes)
               ? cudaSuccess
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return api(__func__, [&] {
    const Region* region = runtime().regions.find(address_of(symbol));
    if (!region || region->origin != Origin::variable) return cudaErrorInvalidSymbol;
    *bytes = region->bytes;
    return cudaSuccess;
  });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return api(__func__, [&] {
    const Region* region = runtime().regions.find(address_of(symbol));
    if (!region || region->origin != Origin::variable || region->start != address_of(symbol))
      return cudaErrorInvalidSymbol;
    runtime().real_addresses.insert(region->start);
    *address = bytes_at(region->start);
    return cudaSuccess;
  });
}
