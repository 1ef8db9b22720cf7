// Calls that CUDA refuses, or that cannot mean what they say.
#pragma once

#include "evidence/events/activity.hpp"

namespace gpulab::evidence {

struct CudaError {
  std::string name, text;
  GPULAB_FIELDS(name, text)
};

// One that no other event explains.
struct FailedCall {
  Frames frames;
  std::string call;
  CudaError error;
  GPULAB_FIELDS(frames, call, error)
};

struct RefusedLaunch {
  Launch launch;
  CudaError error;
  // The kernel's own limits, where they are known.
  std::int64_t most_threads = 1024;
  std::size_t static_shared_bytes = 0;
  std::optional<std::size_t> most_shared_bytes = {};
  GPULAB_FIELDS(launch, error, most_threads, static_shared_bytes, most_shared_bytes)
};

// cudaMalloc is given the value of a pointer that is null or unset.
struct NoAddress {
  Frames frames;
  std::string call;
  GPULAB_FIELDS(frames, call)
};

// A copy is given the address of a variable that points to one of the lab's buffers.
struct AddressOfPointer {
  Frames frames;
  std::string call, buffer;
  GPULAB_FIELDS(frames, call, buffer)
};

// A kernel calls through a pointer to a function that the host's code took.
struct HostsFunctionPointer {
  Frames frames;
  ThreadId thread;
  GPULAB_FIELDS(frames, thread)
};

struct WrongDirection {
  Frames frames;
  std::string call;
  bool told_to_gpu = false, told_from_gpu = false, is_to_gpu = false, is_from_gpu = false;
  GPULAB_FIELDS(frames, call, told_to_gpu, told_from_gpu, is_to_gpu, is_from_gpu)
};

struct BadFree {
  Frames frames;
  std::string call;
  std::optional<Location> location = {};
  bool is_hosts = false;  // the C library's free, or delete
  GPULAB_FIELDS(frames, call, location, is_hosts)
};

struct BadStream {
  enum class Sort : std::uint8_t { never_created, destroyed, of_other_device, default_destroyed };

  Sort sort = Sort::never_created;
  Frames frames = {};
  int stream_device = 0, current_device = 0;
  GPULAB_FIELDS(sort, frames, stream_device, current_device)
};

struct BlasMisuse {
  enum class Sort : std::uint8_t {
    no_handle,
    leading_dimension,
    matrix_on_host,
    matrix_on_other_device,
    scalars_on_device,
    scalars_on_host,
  };

  Sort sort = Sort::no_handle;
  Frames frames = {};
  std::string call = {}, matrix = {};
  int leading = 0, rows = 0;
  GPULAB_FIELDS(sort, frames, call, matrix, leading, rows)
};

// A kernel uses a texture or a surface that does not exist, or goes outside a surface.
struct BadTexture {
  Frames frames;
  ThreadId thread;
  bool is_outside = false;
  GPULAB_FIELDS(frames, thread, is_outside)
};

// Like a function, without <<< >>>.
struct GpuCodeCalled {
  Frames frames;
  bool by_host = true;
  GPULAB_FIELDS(frames, by_host)
};

// A program opens a file on a drive for writing. What it writes is thrown away.
struct WindowsPath {
  Frames frames;
  std::string path;
  GPULAB_FIELDS(frames, path)
};

}  // namespace gpulab::evidence
