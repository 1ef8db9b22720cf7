// The calls of <gpulab/emulator/parts/directives.h>. They describe a scope, and then start it.
#include "emulator/openacc/directives.hpp"

#include "emulator/host/constructs.hpp"
#include "emulator/openacc/compute.hpp"
#include "emulator/openacc/reductions.hpp"
#include "emulator/openmp/own_copies.hpp"
#include "emulator/openmp/worksharing.hpp"

namespace gpulab::emulator {
namespace {

// Every copy is the thread's or the task's own already.
void unset_omp_copies(const Scope& scope) {
  for (const Item& item : scope.items) {
    if (item.clause == gpulab_private) make_unset(item);
  }
}

void start_simd_loop(CpuThread& thread, Scope& scope) {
  scope.iterations.may_race = true;
  remember_scalars(scope);
  begin_iterations(thread, scope);
}

// A kernel has no threads of the host's, and nvcc passes over an OpenMP directive in it.
Scope* described_scope() { return running.block ? nullptr : &this_thread().scopes.top(); }

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

[[gnu::nothrow]] int gpulab_enter(int construct, const void* frame) {
  if (running.block) return 0;
  CpuThread& self = this_thread();
  // A `declare` or a global's constructor runs before the worker has handed the module over.
  if (runtime().image.span().bytes == 0) runtime().image.read_module_at(GPULAB_CALLER);
  enter_scope(self, static_cast<gpulab_construct>(construct), site_of(GPULAB_CALLER),
              address_of(frame));
  return static_cast<int>(self.scopes.size() - 1);
}

[[gnu::nothrow]] void gpulab_leave(int* guard) {
  if (!running.block) leave_scopes(this_thread(), static_cast<std::size_t>(*guard));
}

[[gnu::nothrow]] void gpulab_give(int setting, long value) {
  Scope* scope = described_scope();
  if (!scope) return;
  Settings& settings = scope->settings;
  const int number = static_cast<int>(value);
  switch (static_cast<gpulab_setting>(setting)) {
    case gpulab_if: settings.condition &= value != 0; break;
    case gpulab_async: settings.queue = number; break;
    case gpulab_wait_for: scope->queues_waited_for.push_back(number); break;
    case gpulab_wait_for_all: settings.waits_for_all = true; break;
    case gpulab_wait_on_device: settings.wait_device = number; break;
    case gpulab_num_gangs: settings.gangs = value; break;
    case gpulab_num_workers: settings.workers = value; break;
    case gpulab_vector_length: settings.lanes = value; break;
    case gpulab_device_num: settings.device = number; break;
    case gpulab_on_host: settings.on_host = value != 0; break;
    case gpulab_default_async: settings.default_queue = number; break;
    case gpulab_safelen: settings.safelen = static_cast<std::size_t>(value); break;
    case gpulab_collapse: settings.collapsed_loops = number; break;
    case gpulab_reduces_with:
      scope->items.back().reduces_with = static_cast<gpulab_operator>(number);
      break;
    case gpulab_flags: settings.flags |= number; break;
  }
}

[[gnu::nothrow]] void gpulab_item(int clause, const char* name, const volatile void* address,
                                  size_t bytes, int type) {
  Scope* scope = described_scope();
  if (!scope) return;
  if (clause == gpulab_used && type == gpulab_pointer)
    return scope->pointers.push_back({.name = name, .value = address_of(address)});
  scope->has_private_copies |= clause == gpulab_private;
  const Span variable{address_of(address), bytes};
  scope->items.push_back({.clause = static_cast<gpulab_clause>(clause),
                          .name = name,
                          .variable = variable,
                          .is_scalar = type < gpulab_struct,
                          .type = type,
                          .first_dimension = scope->dimensions.size(),
                          .memory = variable});
}

[[gnu::nothrow]] void gpulab_dimension(long lower, long length, int has_length,
                                       size_t element_bytes, const volatile void* first) {
  Scope* scope = described_scope();
  if (!scope) return;
  Item& item = scope->items.back();
  const std::size_t array_bytes =
      item.dimensions == 0 ? item.variable.bytes : scope->dimensions.back().element_bytes;
  if (has_length == 0) length = static_cast<long>(array_bytes / element_bytes) - lower;
  scope->dimensions.push_back({.lower = lower,
                               .length = length,
                               .element_bytes = element_bytes,
                               .first = address_of(first)});
  item.is_scalar = false;
  if (item.dimensions++ == 0) item.memory = length > 0 ? scope->dimensions.back().span() : Span();
}

[[gnu::nothrow]] void gpulab_start() {
  Scope* scope = described_scope();
  if (!scope) return;
  CpuThread& self = this_thread();
  switch (scope->construct) {
    case gpulab_parallel:
    case gpulab_kernels:
    case gpulab_serial: start_compute_region(self, *scope); break;
    case gpulab_loop: start_acc_loop(self, *scope); break;
    case gpulab_omp_simd: start_simd_loop(self, *scope); break;
    case gpulab_omp_for: start_shared_loop(self, *scope); [[fallthrough]];
    case gpulab_omp_region:
      unset_omp_copies(*scope);
      watch_own_copies(*scope);
      break;
    default: start_data_directive(*scope);
  }
  note_change_of(*scope, self);
}

[[gnu::nothrow]] int gpulab_next_gang() {
  return begin_next_gang(*own_thread, own_thread->scopes.top());
}

[[gnu::nothrow]] int gpulab_iteration() {
  if (running.block) return 1;
  Scope& scope = own_thread->scopes.top();
  Iterations& loop = scope.iterations;
  if (loop.until_own-- > 0) return 0;
  loop.until_own = loop.stride - 1;
  ++loop.taken;
  begin_iteration(*own_thread, scope);
  if (scope.has_private_copies && loop.may_race) unset_private_copies(scope);
  if (scope.has_reductions) fold_reductions(scope);
  return 1;
}

[[gnu::nothrow]] void gpulab_task_sees(const volatile void* address) {
  if (!running.block) note_is_shared({address_of(address), 1});
}

[[gnu::nothrow]] int gpulab_omp_iteration(int loop) {
  return !running.block && begin_omp_iteration(this_thread(), loop, site_of(GPULAB_CALLER));
}
