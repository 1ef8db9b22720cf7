#include "emulator/cuda/device_heap.hpp"

#include <mutex>

#include "emulator/host/host.hpp"

namespace gpulab::emulator {
namespace {

std::mutex device_heap_mutex;  // unchecked blocks may run side by side

// A GPU raises a smaller limit to 4 MB. Its allocator wastes a tenth or so, and fails that sooner.
std::size_t heap_size_of(const Device& device) {
  const auto limit = device.limits.find(cudaLimitMallocHeapSize);
  return limit == device.limits.end() ? usual_heap_bytes
                                      : std::max<std::size_t>(limit->second, 4 << 20);
}

}  // namespace

bool uses_device_heap() { return running.block && !running.block->is_librarys(); }

void* allocate_in_kernel(const void* return_address, std::size_t bytes) {
  const std::lock_guard lock(device_heap_mutex);
  running.block->note_atomic();
  Device& device = runtime().device(running.block->device());
  const std::size_t heap_size = heap_size_of(device);
  if (bytes > heap_size || device.heap_bytes + bytes > heap_size) return nullptr;
  Region* region = runtime().regions.allocate({.bytes = std::max<std::size_t>(bytes, 1),
                                               .device = running.block->device(),
                                               .made = {site_of(return_address)}});
  if (!region) gpulab_emulator::lacks("so many allocations in a kernel");
  region->is_from_kernel = true;
  device.heap_bytes += region->bytes;
  return bytes_at(region->start);
}

void free_in_kernel(const void* return_address, void* memory) {
  if (!memory) return;
  const std::lock_guard lock(device_heap_mutex);
  const Frames place = {site_of(return_address)};
  Region* region = runtime().regions.find(address_of(memory));
  if (!region || region->freed || region->start != address_of(memory) ||
      region->origin != Origin::allocated) {
    evidence::BadFree event{.frames = place, .call = "free"};
    if (region) event.location = region->location_of(address_of(memory));
    runtime().witness(event);
    return;
  }
  if (running.observers) running.observers->forget_buffer(*region);
  if (region->is_from_kernel) runtime().device(region->device).heap_bytes -= region->bytes;
  runtime().regions.release(*region, place);
}

}  // namespace gpulab::emulator
