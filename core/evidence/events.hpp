// All that the emulator, or the watch on a real GPU, can tell of a call. An event says what
// happened. Whether that is wrong, why, and in which words, is for core/check.
#pragma once

#include <functional>

#include "evidence/parts.hpp"

namespace gpulab::evidence {

// What the code did.

struct Launch {
  Frames frames;
  Sides grid = {}, block = {};
  std::size_t dynamic_shared_bytes = 0;
  int device = 0;
  // Only the emulator knows these.
  bool device_by_default = false;  // its host thread never called cudaSetDevice
  bool lacks_block_index = false;  // no GPU code in the file names blockIdx
  GPULAB_FIELDS(frames, grid, block, dynamic_shared_bytes, device, device_by_default,
                lacks_block_index)
};

struct Copy {
  enum class Direction : std::uint8_t { to_gpu, from_gpu, within };

  Frames frames;
  Direction direction = Direction::to_gpu;
  std::size_t bytes = 0;
  GPULAB_FIELDS(frames, direction, bytes)

  static Direction direction_of(bool ends_on_gpu, bool starts_on_gpu) {
    if (ends_on_gpu == starts_on_gpu) return Direction::within;
    return ends_on_gpu ? Direction::to_gpu : Direction::from_gpu;
  }
};

// cudaMemset
struct Fill {
  Frames frames;
  int value = 0;
  GPULAB_FIELDS(frames, value)
};

// cudaMemcpyToSymbol
struct VariableSet {
  Frames frames;
  std::string name;
  int device = 0;
  GPULAB_FIELDS(frames, name, device)
};

struct LibraryCall {
  Frames frames;
  std::string library;
  int device = 0;
  GPULAB_FIELDS(frames, library, device)
};

// cudaGetLastError or cudaPeekAtLastError
struct ErrorQuery {
  GPULAB_FIELDS()
};

// Only some blocks of a launch were checked. It is sent before the others run.
struct Sampling {
  Frames frames;
  std::uint64_t checked_blocks = 0, blocks = 0;
  GPULAB_FIELDS(frames, checked_blocks, blocks)
};

// The last event of an emulated call.
struct Totals {
  std::int64_t checked_accesses = 0;
  // In a dry call, about how much its launches would store. None if they could not tell.
  std::optional<double> stored_bytes = {};
  GPULAB_FIELDS(checked_accesses, stored_bytes)
};

// Who wrote an output last, at evenly spaced elements.
struct Authorship {
  std::string buffer;
  std::size_t probes = 0, by_host = 0;
  std::size_t bytes = 0;                // of the output
  std::size_t bytes_from_gpu = 0;       // that the host had, and may have made the output from
  std::optional<Frames> uploaded = {};  // a copy that took the finished result to the GPU
  GPULAB_FIELDS(buffer, probes, by_host, bytes, bytes_from_gpu, uploaded)
};

// Memory.

struct StrayAccess {
  enum class Sort : std::uint8_t {
    outside,
    freed,
    null,
    unset,          // a pointer that was never given a value
    host_memory,    // by a kernel
    device_memory,  // by the host
    other_device,
    hosts_name,  // for a variable of the GPU's: the host's code took its address
    constant,
  };

  Sort sort = Sort::outside;
  Access access = {};
  std::optional<Location> location = {};
  int device = 0;  // that the kernel runs on
  // Of the threads that come after it in its block: how many there are, and how many stray too.
  std::uint32_t later_threads = 0, later_strays = 0;
  GPULAB_FIELDS(sort, access, location, device, later_threads, later_strays)
};

struct Misaligned {
  Access access;
  std::size_t alignment = 0, excess = 0;
  GPULAB_FIELDS(access, alignment, excess)
};

// On a real GPU, a guard zone beside an allocation has changed.
struct Overrun {
  std::size_t allocation_bytes = 0, changed_bytes = 0;
  bool past_end = true;
  GPULAB_FIELDS(allocation_bytes, changed_bytes, past_end)
};

struct UnwrittenRead {
  Access access;
  Location location;
  bool after_barrier = false;  // for a local array: one was passed since its declaration
  GPULAB_FIELDS(access, location, after_barrier)
};

// A plain copy takes the rows of a pitched allocation as if they had no padding.
struct UnpitchedCopy {
  Frames frames;
  Buffer buffer;
  GPULAB_FIELDS(frames, buffer)
};

// Two GPUs copy their results to the same element of an output.
struct SlicesOverlap {
  Frames frames;
  Location location;
  int first_device = 0, second_device = 0;
  GPULAB_FIELDS(frames, location, first_device, second_device)
};

// A function declares two extern __shared__ arrays of one type.
struct SharedAliased {
  Frames frames;
  std::string first, second;
  GPULAB_FIELDS(frames, first, second)
};

struct TooMuchShared {
  Frames frames;
  std::size_t bytes = 0, limit = 0;
  GPULAB_FIELDS(frames, bytes, limit)
};

struct Leak {
  Buffer buffer;
  GPULAB_FIELDS(buffer)
};

struct Uncoalesced {
  Frames frames;
  std::size_t bytes_moved = 0, bytes_used = 0;
  GPULAB_FIELDS(frames, bytes_moved, bytes_used)
};

struct BankConflict {
  Frames frames;
  std::size_t ways = 0;
  GPULAB_FIELDS(frames, ways)
};

// Threads and streams.

// Two threads of one launch.
struct Race {
  Access later, earlier;
  Location location;
  bool may_be_meant = false;  // right code does this too, such as a peek before atomicMax
  // What lies between the two, and is often taken for a barrier.
  bool across_shuffle = false, across_fence = false;
  GPULAB_FIELDS(later, earlier, location, may_be_meant, across_shuffle, across_fence)
};

// The later thread of a race has read the element, and now stores to it too.
struct LostUpdate {
  Frames frames;
  GPULAB_FIELDS(frames)
};

// Two threads store the same value to an element of global memory, and so do others elsewhere.
struct RepeatedStore {
  Access later, earlier;
  Location location;
  GPULAB_FIELDS(later, earlier, location)
};

struct DivergentBarrier {
  enum class Fate : std::uint8_t { returned, ended, at_other_barrier };

  Frames frames;
  std::uint32_t arrived = 0;
  ThreadId absent = {};
  Fate fate = Fate::returned;
  Frames other_barrier = {};
  bool whole_warps = false;  // no warp is divided between the barriers
  GPULAB_FIELDS(frames, arrived, absent, fate, other_barrier, whole_warps)
};

struct CollectiveFault {
  enum class Sort : std::uint8_t { own_lane_left_out, lanes_never_come, idle_source_lane };

  Sort sort = Sort::own_lane_left_out;
  Frames frames = {};
  ThreadId thread = {};
  unsigned mask = 0;
  int source_lane = 0;
  GPULAB_FIELDS(sort, frames, thread, mask, source_lane)
};

// Two operations that no stream or event puts in sequence.
struct Unordered {
  Operation later, earlier;
  bool later_writes = false, earlier_writes = false;
  Location location = {};
  // Where an event that stood for the earlier one was recorded anew, before anything waited for it.
  std::optional<Frames> event_replaced = {};
  GPULAB_FIELDS(later, earlier, later_writes, earlier_writes, location, event_replaced)
};

struct NotWaited {
  std::optional<Access> host;  // none: the function returns
  Operation running;
  bool running_writes = true;
  Location location = {};
  GPULAB_FIELDS(host, running, running_writes, location)
};

// Calls to CUDA.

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
  GPULAB_FIELDS(frames, call, location)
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
  std::string matrix = {};
  int leading = 0, rows = 0;
  GPULAB_FIELDS(sort, frames, matrix, leading, rows)
};

// Like a function, without <<< >>>.
struct GpuCodeCalled {
  Frames frames;
  bool by_host = true;
  GPULAB_FIELDS(frames, by_host)
};

// What ends a call.

struct FailedAssertion {
  Frames frames;
  std::optional<ThreadId> thread;
  std::string condition;  // empty for __trap()
  GPULAB_FIELDS(frames, thread, condition)
};

struct OutOfSteps {
  enum class Sort : std::uint8_t {
    kernel,
    host,
    host_repeats,  // its registers and stack take the same values again and again
    calls,
  };

  Sort sort = Sort::kernel;
  Frames frames = {};
  std::int64_t steps = 0;
  std::optional<ThreadId> thread = {};
  GPULAB_FIELDS(sort, frames, steps, thread)
};

struct Unsupported {
  enum class Sort : std::uint8_t {
    named,
    call_in_kernel,
    blocks_wait_for_each_other,
    copy_to_const,
    too_much_work,
    too_little_memory,
  };

  Sort sort = Sort::named;
  std::string name = {};
  GPULAB_FIELDS(sort, name)
};

using Event =
    std::variant<Launch, Copy, Fill, VariableSet, LibraryCall, ErrorQuery, Sampling, Totals,
                 Authorship, StrayAccess, Misaligned, Overrun, UnwrittenRead, UnpitchedCopy,
                 SlicesOverlap, SharedAliased, TooMuchShared, Leak, Uncoalesced, BankConflict, Race,
                 LostUpdate, RepeatedStore, DivergentBarrier, CollectiveFault, Unordered, NotWaited,
                 FailedCall, RefusedLaunch, NoAddress, AddressOfPointer, HostsFunctionPointer,
                 WrongDirection, BadFree, BadStream, BlasMisuse, GpuCodeCalled, FailedAssertion,
                 OutOfSteps, Unsupported>;
using Events = std::vector<Event>;

// Where observers send what they see. It may be called from any thread.
using Witness = std::function<void(const Event&)>;

// Every offset into the module that an event holds.
Frames offsets_in(const Event& event);

template <class T>
std::vector<T> all_of_type(const Events& events) {
  std::vector<T> found;
  for (const Event& event : events) {
    if (const T* wanted = std::get_if<T>(&event)) found.push_back(*wanted);
  }
  return found;
}

template <class T>
const T* first_of_type(const Events& events) {
  for (const Event& event : events) {
    if (const T* wanted = std::get_if<T>(&event)) return wanted;
  }
  return nullptr;
}

}  // namespace gpulab::evidence
