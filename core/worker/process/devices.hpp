#pragma once

#include <cstddef>
#include <memory>

#include "worker/protocol.hpp"

namespace gpulab {

// The GPUs as a worker needs them, real or emulated. Failures are exceptions.
class Devices {
 public:
  virtual ~Devices() = default;

  virtual void pin(void* host, std::size_t bytes) = 0;
  virtual void unpin(void* host) = 0;
  // `bytes` on the first device, with `before` and `after` more around them as guard zones.
  virtual std::byte* allocate(std::size_t before, std::size_t bytes, std::size_t after) = 0;
  virtual void release(std::byte* data, std::size_t before) = 0;
  virtual void upload(void* device, const void* host, std::size_t bytes) = 0;
  virtual void download(void* host, const void* device, std::size_t bytes) = 0;

  // True if cudaDeviceReset has freed all of the above.
  virtual bool was_reset() = 0;
  // Makes the first device current, in a working context.
  virtual void open() = 0;
  virtual void flush_caches() = 0;
  // Waits until every device is idle.
  virtual void synchronize() = 0;

  // Only the emulator needs to know of the module, the buffers' names and where a call starts.
  virtual void adopt(void* /*module*/) {}
  virtual void label(const std::byte* /*data*/, const Slot& /*slot*/, Memory /*memory*/) {}
  virtual void forget(const std::byte* /*host*/, const Slot& /*slot*/) {}
  virtual void begin_call(const protocol::Call& /*call*/) {}
};

std::unique_ptr<Devices> cuda_devices();
}  // namespace gpulab

// In the emulator's library, which an emulated module then finds in the process.
extern "C" __attribute__((visibility("default"))) gpulab::Devices* gpulab_emulated_devices(
    int count, void (*send_event)(const gpulab::evidence::Event&));
