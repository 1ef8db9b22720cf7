// The runtime's functions that copy and fill memory.
#include "emulator/cuda/copies.hpp"

#include <cstring>

#include "emulator/cuda/capture.hpp"
#include "emulator/host/access.hpp"

using namespace gpulab::emulator;
namespace evidence = gpulab::evidence;

namespace {

bool is_on_gpu(const Region* region) { return region && region->on_gpu(); }
bool is_pageable(const Region* region) { return !region || region->space == Space::pageable; }

// Pinned and managed memory pass for either side.
std::optional<evidence::WrongDirection> wrong_direction(const char* call, cudaMemcpyKind kind,
                                                        const Region* to, const Region* from) {
  const bool to_gpu = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_gpu = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (!(to_gpu && is_pageable(to)) && !(from_gpu && is_pageable(from))) return std::nullopt;
  return evidence::WrongDirection{.frames = frames(),
                                  .call = call,
                                  .told_to_gpu = to_gpu,
                                  .told_from_gpu = from_gpu,
                                  .is_to_gpu = is_on_gpu(to),
                                  .is_from_gpu = is_on_gpu(from)};
}

// A call without a stream is queued with the GPU that owns the memory, too.
void begin_transfer(Stream& stream, const StreamIfAsync& queue,
                    const evidence::Operation& operation,
                    std::initializer_list<const Region*> sides) {
  Order& order = runtime().order;
  runtime().regions.use_variables_of(stream.device);
  std::vector<Stream*> owners;
  for (const Region* side : sides) {
    if (is_on_gpu(side) && side->device != stream.device && !queue.value_or(nullptr))
      owners.push_back(&order.legacy(side->device));
  }
  for (Stream* owner : owners) order.follow(stream, order.reach(*owner));
  begin_operation(stream, operation.sort, operation.name, operation.frames);
  for (Stream* owner : owners) order.follow(*owner, stream.clock);
}

void check_pitch(const Extent& extent, const Region* region, const gpulab::Frames& place) {
  if (!region || region->pitch == region->row_bytes || extent.rows > 1) return;
  const bool is_whole_rows = region->row_bytes > 0 && extent.width % region->row_bytes == 0 &&
                             extent.width % region->pitch != 0;
  if (is_whole_rows && extent.width > region->row_bytes)
    runtime().witness(evidence::UnpitchedCopy{.frames = place, .buffer = *region});
}

// As in cudaMemcpy(&z, ...). It must be as long as the buffer, since right code copies pointers
// too.
const Region* buffer_behind(const Extent& side) {
  if (!is_on_stack(side.start) || side.start % sizeof(Address) != 0) return nullptr;
  const Address value = *reinterpret_cast<const Address*>(bytes_at(side.start));
  const Region* region = runtime().regions.find(value);
  const bool is_that_buffer = region && region->origin == Origin::lab && region->start == value &&
                              region->bytes == side.width;
  return is_that_buffer && (is_pageable(region) || !is_read(side.kind)) ? region : nullptr;
}

// CUDA cannot know the size of such a block, and would write over what lies behind it.
void check_fits_heap_block(const Extent& side, const char* call) {
  const HeapBlock* block = host().heap.find(side.start);
  if (!block || block->span.covers({side.start, side.span()})) return;
  end_process(evidence::StrayAccess{
      .access = {.frames = frames(), .kind = side.kind, .bytes = side.span(), .call = call},
      .location = block->location_of(side.start)});
}

// A few words that come from the GPU may be pointers to its variables and functions.
void note_real_addresses(const Extent& arrived) {
  constexpr std::size_t most_bytes = 1024;
  Runtime& cuda = runtime();
  for (std::size_t at = 0; arrived.width <= most_bytes && at + sizeof(Address) <= arrived.width;
       at += sizeof(Address)) {
    const Address value = pointer_at(arrived.start + at);
    if (!cuda.image.holds(value)) continue;
    const Region* variable = cuda.regions.find(value);
    cuda.real_addresses.insert(variable && variable->holds(value, 1) ? variable->start : value);
  }
}

// CUDA's guide says when each sort of copy returns. One into pageable memory has always ended. A
// synchronous one has too, with two exceptions: within the GPU it does not wait at all, and from
// pageable memory it waits for the stream, but then only until the data is in a staging buffer.
void queue_copy(Stream& stream, const StreamIfAsync& queue, const evidence::Copy& copy,
                const Region* to, const Region* from) {
  using Sort = evidence::Operation::Sort;
  const bool is_staged = !queue && is_on_gpu(to) && is_pageable(from);
  if (is_staged) host_waits(stream);
  begin_transfer(stream, queue,
                 {.sort = is_staged ? Sort::staged_copy : Sort::copy, .frames = copy.frames},
                 {to, from});
  if (Ledger* ledger = runtime().ledger.get())
    ledger->add_copy(newest_on(stream), copy, is_pageable(to) || is_pageable(from));
  const bool is_within_gpu = is_on_gpu(to) && is_on_gpu(from);
  if (is_pageable(to) || (!queue && !is_within_gpu && !is_staged)) host_waits(stream);
}

// To them, a copy's side in the host's memory is one more access of this thread's.
void show_to_other_threads(const Extent& side, const Region* region, const gpulab::Frames& place) {
  if (is_on_gpu(region) || host().teams_and_threads == 0) return;
  const Site site = site_of_cuda_call(place);
  for (size_t row = 0; row < side.rows; ++row)
    watch_copy({.site = site,
                .memory = {side.start + row * side.pitch, side.width},
                .writes = !is_read(side.kind),
                .is_copy = true},
               true);
}

cudaError_t copy(const char* call, Extent to, const Extent& from, cudaMemcpyKind kind,
                 const StreamIfAsync& queue) {
  Runtime& cuda = runtime();
  to.kind = AccessKind::write;
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault)
    return cudaErrorInvalidMemcpyDirection;
  if (to.rows > 1 && (to.pitch < to.width || from.pitch < from.width))
    return cudaErrorInvalidPitchValue;
  if (to.width == 0 || to.rows == 0) return cudaSuccess;
  if (queue && is_capturing(*queue)) {
    capture(*queue, [=](cudaStream_t later) { return copy(call, to, from, kind, later); });
    return cudaSuccess;
  }
  Stream* stream = stream_of(queue.value_or(nullptr));
  if (!stream) return cudaErrorInvalidResourceHandle;
  for (const Extent& side : {to, from}) {
    if (side.start == 0) return cudaErrorInvalidValue;
    if (const Region* buffer = buffer_behind(side))
      end_process(
          evidence::AddressOfPointer{.frames = frames(), .call = call, .buffer = buffer->name});
    if (!is_unset_pointer(side.start)) continue;
    return refuse(
        cudaErrorInvalidValue,
        evidence::StrayAccess{.sort = evidence::StrayAccess::Sort::unset,
                              .access = {.frames = frames(), .kind = side.kind, .call = call}});
  }
  if (!is_usable(to, call) || !is_usable(from, call)) return cudaErrorInvalidValue;
  check_fits_heap_block(to, call);
  check_fits_heap_block(from, call);
  const Region *to_region = region_of(cuda, to), *from_region = region_of(cuda, from);
  if (const auto wrong = wrong_direction(call, kind, to_region, from_region))
    return refuse(cudaErrorInvalidValue, *wrong);

  const gpulab::Frames place = frames();
  const evidence::Copy made{
      .frames = place,
      .direction = evidence::Copy::direction_of(is_on_gpu(to_region), is_on_gpu(from_region)),
      .bytes = to.width * to.rows};
  cuda.witness(made);
  check_pitch(to, to_region, place);
  check_pitch(from, from_region, place);
  queue_copy(*stream, queue, made, to_region, from_region);
  if (cuda.device(stream->device).fault != cudaSuccess || cuda.budget.is_dry()) return cudaSuccess;
  record_use(cuda, from, stream->clock);
  record_use(cuda, to, stream->clock);
  show_to_other_threads(from, from_region, place);
  show_to_other_threads(to, to_region, place);
  for (size_t row = 0; row < to.rows; ++row)
    std::memmove(bytes_at(to.start + row * to.pitch), bytes_at(from.start + row * from.pitch),
                 to.width);
  cuda.authorship.note_copy(to, to_region, from, from_region, place);
  if (!is_on_gpu(from_region) || is_on_gpu(to_region)) return cudaSuccess;
  note_real_addresses(to);
  if (cuda.budget.is_program()) {
    check_is_written(cuda, *from_region, from);
    note_if_short(to, from, *from_region, place);
  }
  if (to_region && to_region->origin == Origin::lab)
    cuda.slices.add(to, from_region->device, place);
  return cudaSuccess;
}

void fill_row(std::byte* row, std::size_t bytes, int value, std::size_t element_bytes) {
  std::memset(row, value, bytes);
  for (std::size_t at = 0; element_bytes > 1 && at < bytes; at += element_bytes)
    std::memcpy(row + at, &value, element_bytes);
}

cudaError_t copy_bytes(const char* call, void* to, const void* from, size_t bytes,
                       cudaMemcpyKind kind, const StreamIfAsync& queue) {
  return api(call, [&] {
    const Extent destination{.start = address_of(to), .width = bytes, .kind = AccessKind::write},
        source{.start = address_of(from), .width = bytes};
    for (const Extent& side : {destination, source}) {
      const Region* region = region_of(runtime(), side);
      if (!region || !runtime().is_stand_in(*region)) continue;
      return refuse(
          cudaErrorInvalidValue,
          evidence::StrayAccess{.sort = evidence::StrayAccess::Sort::hosts_name,
                                .access = {.frames = frames(), .kind = side.kind, .call = call},
                                .location = region->location_of(side.start)});
    }
    return copy(call, destination, source, kind, queue);
  });
}

cudaError_t copy_symbol(const char* call, const void* symbol, size_t offset, const void* other,
                        size_t bytes, bool to_symbol, cudaMemcpyKind kind,
                        const StreamIfAsync& queue) {
  return api(call, [&] {
    const Region* variable = runtime().regions.find(address_of(symbol));
    if (!variable || variable->origin != Origin::variable || variable->start != address_of(symbol))
      return cudaErrorInvalidSymbol;
    if (to_symbol && runtime().image.is_read_only(variable->start))
      end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::copy_to_const});
    const Extent inside{variable->start + offset, bytes}, outside{address_of(other), bytes};
    if (offset >= variable->bytes) return cudaErrorInvalidValue;
    if (to_symbol)
      runtime().witness(evidence::VariableSet{
          .frames = frames(), .name = variable->name, .device = host_thread().device});
    return to_symbol ? copy(call, inside, outside, kind, queue)
                     : copy(call, outside, inside, kind, queue);
  });
}

}  // namespace

cudaError_t gpulab::emulator::fill_memory(const char* call, Extent to, int value,
                                          std::size_t element_bytes, const StreamIfAsync& queue) {
  return api(call, [&] {
    to.kind = AccessKind::write;
    if (to.width == 0 || to.rows == 0) return cudaSuccess;
    Stream* stream = stream_of(queue.value_or(nullptr));
    if (!stream) return cudaErrorInvalidResourceHandle;
    if (queue && is_capturing(*queue)) {
      capture(*queue, [=](cudaStream_t later) {
        return fill_memory(call, to, value, element_bytes, later);
      });
      return cudaSuccess;
    }
    const Region* region = region_of(runtime(), to);
    if (is_pageable(region) || !is_usable(to, call)) return cudaErrorInvalidValue;
    const gpulab::Frames place = frames();
    runtime().witness(evidence::Fill{.frames = place, .value = value});
    begin_transfer(*stream, queue,
                   {.sort = evidence::Operation::Sort::call, .name = call, .frames = place},
                   {region});
    if (runtime().budget.is_dry()) return cudaSuccess;
    record_use(runtime(), to, stream->clock);
    for (size_t row = 0; row < to.rows; ++row)
      fill_row(bytes_at(to.start + row * to.pitch), to.width, value, element_bytes);
    runtime().authorship.credit_changes_to_gpu(0);
    if (!queue && !region->on_gpu()) host_waits(*stream);
    return cudaSuccess;
  });
}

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
  return fill_memory(__func__, {address_of(to), bytes}, value, 1, {});
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return fill_memory(__func__, {address_of(to), bytes}, value, 1, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fill_memory(__func__, {address_of(to), width, height, pitch}, value, 1, {});
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return fill_memory(__func__, {address_of(to), width, height, pitch}, value, 1, stream);
}
