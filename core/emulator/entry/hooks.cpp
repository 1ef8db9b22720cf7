// The calls that the compiler and the rewriter put in a module. The compiler's have the names of
// the sanitizers whose place we take.
#include <gpulab/emulator/parts/engine.h>

#include <cstring>

#include "emulator/host/access.hpp"
#include "emulator/host/steps.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t most_moved_in_a_dry_call = 1 << 20;

[[gnu::noinline]] void on_access(const void* return_address, AccessKind kind, Address address,
                                 std::size_t bytes) {
  Observers* observers = running.observers;
  if (!running.block) {
    host_access(return_address, address, bytes, !is_read(kind));
  } else if (!observers || bytes == 0) {
    return;
  } else if (!running.owns(address)) {
    running.block->obey(observers->access(return_address, kind, address, bytes));
  } else if (observers->has_local_arrays()) {
    running.block->obey(observers->access_own_stack(return_address, kind, address, bytes));
  }
}

template <bool Writes, std::size_t Bytes>
[[gnu::noinline]] void on_unusual_access(const void* return_address, Address address) {
  Observers* observers = running.observers;
  const bool is_done = observers && observers->turn_page<Bytes>(return_address, address) &&
                       observers->access_quickly<Writes, Bytes>(return_address, address);
  if (!is_done)
    on_access(return_address, Writes ? AccessKind::write : AccessKind::read, address, Bytes);
}

// A hundred million of these run in a second, so the usual ones call nothing further.
template <bool Writes, std::size_t Bytes>
[[gnu::always_inline]] inline void on_plain_access(const void* return_address, Address address) {
  if (Observers* observers = running.observers) {
    const bool is_done = running.owns(address)
                             ? !observers->has_local_arrays()
                             : observers->access_quickly<Writes, Bytes>(return_address, address);
    if (is_done) return;
  } else if (!running.block) {
    return host_access(return_address, address, Bytes, Writes);
  }
  on_unusual_access<Writes, Bytes>(return_address, address);
}

void on_volatile_access(const void* return_address, AccessKind kind, Address address,
                        std::size_t bytes) {
  if (running.block && !running.owns(address)) {
    running.block->note_polling();
    running.block->poll(address);
  }
  // A program may wait for a kernel's flag in memory that both can reach.
  if (!running.block && is_read(kind) && runtime().budget.is_program()) {
    if (Region* region = runtime().regions.find(address)) region->is_polled_by_host = true;
  }
  on_access(return_address, kind, address, bytes);
}

Block& block_for(const void* return_address) {
  if (running.block) return *running.block;
  Frames callers = frames();
  // The first is inside the device function; its call is of more use.
  if (callers.size() > 1 && callers[0] == site_of(return_address)) callers.erase(callers.begin());
  end_process(evidence::GpuCodeCalled{.frames = callers});
}

[[noreturn]] void fault(cudaError_t error, const evidence::Event& why) {
  runtime().witness(why);
  running.block->abandon({.sort = BlockEnding::Sort::faulted, .error = error});
}

[[noreturn]] void fail_assertion(const void* return_address, const char* condition,
                                 cudaError_t error) {
  if (!running.block)
    end_process(
        evidence::FailedAssertion{.frames = frames(), .thread = {}, .condition = condition});
  fault(error, evidence::FailedAssertion{.frames = {site_of(return_address)},
                                         .thread = running.block->thread_id(),
                                         .condition = condition});
}

bool is_left_out(std::size_t bytes) {
  return bytes > most_moved_in_a_dry_call && runtime().budget.is_dry();
}

}  // namespace
}  // namespace gpulab::emulator

namespace emulator = gpulab::emulator;
using emulator::AccessKind, emulator::address_of, emulator::running;

namespace gpulab_emulator {

bool is_in_kernel() { return running.block != nullptr; }
void note_return() { running.block->note_return(); }

void fence() {
  emulator::block_for(GPULAB_CALLER).note_polling();
  if (running.observers) running.observers->fence();
}

int barrier(bool vote) {
  return emulator::block_for(GPULAB_CALLER).barrier(vote, emulator::site_of(GPULAB_CALLER));
}

void grid_barrier() {
  emulator::block_for(GPULAB_CALLER).grid_barrier(emulator::site_of(GPULAB_CALLER));
}
bool is_cooperative() { return emulator::block_for(GPULAB_CALLER).is_cooperative(); }

unsigned arrive(SplitBarrier& barrier, int count) {
  return emulator::block_for(GPULAB_CALLER).arrive(barrier, count);
}

void await(const SplitBarrier& barrier, unsigned phase) {
  emulator::block_for(GPULAB_CALLER).await(barrier, phase, emulator::site_of(GPULAB_CALLER));
}

std::uint64_t exchange(unsigned first, unsigned count, std::uint64_t value, unsigned source) {
  return emulator::block_for(GPULAB_CALLER)
      .exchange(first, count, value, source, emulator::site_of(GPULAB_CALLER));
}

void copy_async(void* to, const void* from, size_t bytes) {
  if (bytes == 0) return;
  emulator::watch_hardware_access(GPULAB_CALLER, AccessKind::read, address_of(from), bytes);
  emulator::watch_hardware_access(GPULAB_CALLER, AccessKind::write, address_of(to), bytes);
  if (running.observers) {
    running.observers->copies().start(GPULAB_CALLER, address_of(to), {address_of(from), bytes});
  } else {
    std::memcpy(to, from, bytes);
  }
}

void move_fragment(void* to, const void* from, size_t bytes) {
  emulator::watch_hardware_access(GPULAB_CALLER, AccessKind::read, address_of(from), bytes);
  emulator::watch_hardware_access(GPULAB_CALLER, AccessKind::write, address_of(to), bytes);
  std::memcpy(to, from, bytes);
}

void commit_copies() {
  if (running.observers) running.observers->copies().commit();
}

// Each is stored a second time, so that other threads need a barrier after the wait too.
void await_copies(size_t batches_left) {
  while (const auto copy = running.observers
                               ? running.observers->copies().take_finished(batches_left)
                               : std::nullopt) {
    emulator::watch_hardware_access(copy->return_address, AccessKind::write, copy->to,
                                    copy->data.size());
    copy->land();
  }
}

void multiply(const MatrixProduct& share) {
  emulator::Block& block = emulator::block_for(GPULAB_CALLER);
  const emulator::Site site = emulator::site_of(GPULAB_CALLER);
  if (running.counter)
    running.counter->access(
        {.site = site, .address = emulator::Address{2} * share.m * share.n * share.k});
  if (block.collective(Collective::multiply, ~0U, address_of(&share), 0, site) == ~0U) return;
  emulator::fault(cudaErrorLaunchFailure,
                  gpulab::evidence::CollectiveFault{
                      .sort = gpulab::evidence::CollectiveFault::Sort::lanes_never_come,
                      .frames = {site},
                      .thread = block.thread_id(),
                      .mask = ~0U});
}

std::uint64_t warp_collective(Collective collective, unsigned mask, std::uint64_t value, int lane) {
  return emulator::block_for(GPULAB_CALLER)
      .collective(collective, mask, value, lane, emulator::site_of(GPULAB_CALLER));
}

std::uint64_t begin_atomic(const volatile void* address, size_t bytes, Atomic atomic) {
  constexpr std::array kinds{AccessKind::atomic_sum, AccessKind::atomic_choice,
                             AccessKind::atomic_compare, AccessKind::atomic_exchange};
  emulator::Block& block = emulator::block_for(GPULAB_CALLER);
  block.note_atomic();
  if (atomic == Atomic::compare) block.note_polling();  // it may be a lock
  block.poll(address_of(address));
  emulator::on_access(GPULAB_CALLER, kinds.at(static_cast<std::size_t>(atomic)),
                      address_of(address), bytes);
  std::uint64_t old = 0;
  std::memcpy(&old, const_cast<const void*>(address), bytes);
  return old;
}

void end_atomic(volatile void* address, size_t bytes, std::uint64_t value) {
  std::memcpy(const_cast<void*>(address), &value, bytes);
}

void begin_local_array(const char* name, void* array, size_t bytes, size_t element_bytes,
                       const void* initial) {
  if (initial) {
    std::memcpy(array, initial, bytes);
  } else {
    // Arithmetic changes a signalling NaN, so that what comes of it does not look unwritten too.
    emulator::fill_with_poison(
        address_of(array), bytes,
        element_bytes == 8 ? gpulab_detail::poison : gpulab_detail::float_poison);
  }
  if (running.observers)
    running.observers->begin_local_array(name, {address_of(array), bytes}, element_bytes);
}

void end_local_array() {
  if (running.observers) running.observers->end_local_array();
}

void note_aliased_shared(const char* first, const char* second) {
  if (!running.observers) return;
  const emulator::Position& position = running.observers->position();
  if (position.block_number == 0 && position.thread == 0)
    emulator::runtime().witness(gpulab::evidence::SharedAliased{
        .frames = {emulator::site_of(GPULAB_CALLER)}, .first = first, .second = second});
}

void lacks(const char* feature) {
  emulator::end_process(gpulab::evidence::Unsupported{.name = feature});
}

void trap() {
  emulator::block_for(GPULAB_CALLER);
  emulator::fail_assertion(GPULAB_CALLER, "", cudaErrorLaunchFailure);
}

}  // namespace gpulab_emulator

// NOLINTBEGIN(bugprone-macro-parentheses): names and types
#define GPULAB_ACCESS_HOOKS(size)                                                                  \
  void __tsan_read##size(void* at) {                                                               \
    emulator::on_plain_access<false, size>(GPULAB_CALLER, address_of(at));                         \
  }                                                                                                \
  void __tsan_write##size(void* at) {                                                              \
    emulator::on_plain_access<true, size>(GPULAB_CALLER, address_of(at));                          \
  }                                                                                                \
  void __tsan_volatile_read##size(void* at) {                                                      \
    emulator::on_volatile_access(GPULAB_CALLER, AccessKind::volatile_read, address_of(at), size);  \
  }                                                                                                \
  void __tsan_volatile_write##size(void* at) {                                                     \
    emulator::on_volatile_access(GPULAB_CALLER, AccessKind::volatile_write, address_of(at), size); \
  }

// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {

GPULAB_ACCESS_HOOKS(1)
GPULAB_ACCESS_HOOKS(2)
GPULAB_ACCESS_HOOKS(4)
GPULAB_ACCESS_HOOKS(8)
GPULAB_ACCESS_HOOKS(16)

void __tsan_init() {}
// On the host, a destructor's store of this pointer would look like a race with the object's
// thread.
void __tsan_vptr_update(void* at, void*) {
  if (running.block)
    emulator::on_access(GPULAB_CALLER, AccessKind::write, address_of(at), sizeof at);
}

void __tsan_read_range(void* at, size_t size) {
  emulator::on_access(GPULAB_CALLER, AccessKind::read, address_of(at), size);
}
void __tsan_write_range(void* at, size_t size) {
  emulator::on_access(GPULAB_CALLER, AccessKind::write, address_of(at), size);
}

// The linker sends these here: the C library is not instrumented, and a sanitized gpulab has the
// last two itself.
void* __wrap_memmove(void* to, const void* from, size_t size) {
  emulator::on_access(GPULAB_CALLER, AccessKind::read, address_of(from), size);
  emulator::on_access(GPULAB_CALLER, AccessKind::write, address_of(to), size);
  return emulator::is_left_out(size) ? to : std::memmove(to, from, size);
}

void* __wrap_memcpy(void* to, const void* from, size_t size)
    __attribute__((alias("__wrap_memmove")));

void* __wrap_memset(void* to, int value, size_t size) {
  emulator::on_access(GPULAB_CALLER, AccessKind::write, address_of(to), size);
  return emulator::is_left_out(size) ? to : std::memset(to, value, size);
}

void __wrap___assert_fail(const char* condition, const char*, unsigned, const char*) {
  emulator::fail_assertion(GPULAB_CALLER, condition, cudaErrorAssert);
}

void __wrap___sanitizer_cov_trace_pc() { emulator::take_step(GPULAB_CALLER); }

void __wrap___ubsan_handle_float_cast_overflow(void*, void*) {
  static std::set<emulator::Site> told;
  const emulator::Site site = emulator::site_of(GPULAB_CALLER);
  if (running.observers && told.insert(site).second)
    emulator::runtime().witness(gpulab::evidence::CastOutOfRange{{site}});
}

struct GpulabType {
  std::uint16_t kind, width_and_sign;
  char name[1];  // in quotes, and as long as it needs
};

struct GpulabIndexing {
  const char* file;
  std::uint32_t line, column;
  const GpulabType *array, *index;
};

void __wrap___ubsan_handle_out_of_bounds(const GpulabIndexing* what, std::int64_t index) {
  static std::set<emulator::Site> told;
  if (running.block || !told.insert(emulator::site_of(GPULAB_CALLER)).second) return;
  constexpr std::uint16_t signed_32_bits = 5 << 1 | 1;
  if (what->index->width_and_sign == signed_32_bits) index = static_cast<std::int32_t>(index);
  emulator::runtime().witness(gpulab::evidence::IndexOutsideArray{
      .frames = emulator::frames(), .index = index, .array_type = what->array->name});
}

struct GpulabMisalignment {
  const char* file;
  std::uint32_t line, column;
  const void* type;
  std::uint8_t log_alignment;
};

void __wrap___ubsan_handle_type_mismatch_v1(const GpulabMisalignment* what,
                                            emulator::Address address) {
  // An unset pointer is odd too, and its own hook says more.
  if (!running.observers || running.owns(address) || emulator::is_unset_pointer(address)) return;
  const std::size_t alignment = std::size_t{1} << what->log_alignment;
  const emulator::Touch touch{.site = emulator::site_of(GPULAB_CALLER), .address = address};
  emulator::fault(cudaErrorMisalignedAddress,
                  gpulab::evidence::Misaligned{.access = touch.by(running.observers->position()),
                                               .alignment = alignment,
                                               .excess = address % alignment});
}
}
#pragma GCC visibility pop
