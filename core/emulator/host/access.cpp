#include "emulator/host/access.hpp"

#include "base/text.hpp"
#include "emulator/host/heap_guards.hpp"
#include "emulator/host/names.hpp"
#include "emulator/offload/device_access.hpp"
#include "emulator/offload/devices.hpp"
#include "emulator/offload/losses.hpp"

namespace gpulab::emulator {
namespace {

// If not, there is nothing for the thread to race with.
bool has_company(const CpuThread& thread) {
  if (host().teams_and_threads > 0 || thread.deferred_tasks > 0 ||
      !host().timeline.all_comes_before_running())
    return true;
  for (std::size_t s = 0; s < thread.scopes.size(); ++s) {
    if (thread.scopes[s].construct != gpulab_data) return true;
  }
  return false;
}

// Memory that a library has allocated may be freed and used again without our seeing it.
bool is_known_memory(Address address, Route& route) {
  const auto is_in = [&](Span span) {
    route.span.narrow(address, span);
    return span.holds(address);
  };
  const auto is_in_stack = [&](const CpuThread& thread) { return is_in(thread.stack); };
  return runtime().regions.find(address) || is_in(runtime().image.span()) ||
         std::ranges::any_of(host().scheduler.threads(), is_in_stack);
}

Route route_on_host(const CpuThread& thread, const Use& use) {
  const Address address = use.memory.start;
  const HostRuling ruling =
      check_host_access(runtime(), use.is_atomic ? AccessKind::atomic_sum : use.plain_kind(),
                        address, use.memory.bytes, thread.number_in_team());
  if (!ruling.may_go_on) end_process();
  const bool may_be_kept = ruling.free.bytes > 0;
  Route route{.span = may_be_kept ? ruling.free : use.memory};
  check_heap_bounds(thread, use, route.span);
  watch_short_copy(use, route.span);
  // Until an allowance renews the routes, all that is left to do is to note the gap.
  if (may_be_kept && !is_checking(thread)) {
    route.shadow = has_company(thread) || device_with(route.span) ? host().shadow.get() : nullptr;
    return route;
  }
  route.mapping = mapping_on_any_device(address, &route.span);
  route.has_lost_value = has_lost_value(use.memory, route.span);
  if (has_company(thread) || route.mapping || route.has_lost_value) {
    const HeapBlock* block = host().heap.find(address, &route.span);
    if (block || route.mapping || is_known_memory(address, route))
      route.shadow = host().shadow.get();
    find_sharers(thread, address, block, route);
  }
  if (!may_be_kept) route.span = {};
  return route;
}

void spend_effort(CpuThread& thread, std::int64_t cells) {
  (host().effort_left > 0 ? host().effort_left : thread.allowance) -= cells;
}

void check_is_set(const Route& route, const Use& use) {
  // A whole struct may be copied with only a part of it set.
  const auto [address, bytes] = use.memory;
  if ((bytes != 4 && bytes != 8) || !holds_poison(address, bytes) ||
      !host().races.is_first_at(use.site))
    return;
  evidence::UnsetCopy event{
      .read = use.act(), .datum = datum_at(use.memory), .is_private = route.item != nullptr};
  if (route.item) {
    event.directive = {route.made_private};
  } else if (route.mapping) {
    event.directive = route.mapping->section.directive;
    event.host_has_value = !holds_poison(address + route.shift, bytes);
  } else {
    event.directive = runtime().regions.find(address)->made;
  }
  runtime().witness(event);
}

void watch_access(CpuThread& thread, const Route& route, const Use& use) {
  const Address address = use.memory.start;
  ++thread.accesses_checked;
  ++host().accesses_checked;
  if (route.may_be_unset && !use.writes) check_is_set(route, use);
  if (route.mapping) watch_mapped_access(*route.mapping, use, thread.region != nullptr);
  if (route.is_output && use.writes)
    thread.stores = {.count = thread.stores.count + 1,
                     .lowest = std::min(thread.stores.lowest, address),
                     .highest = std::max(thread.stores.highest, address)};
  if (thread.stack.holds(address))
    thread.lowest_footprint = std::min(thread.lowest_footprint, address);
  spend_effort(thread, host().races.check(thread, route, use));
  if (route.has_lost_value) use_lost_value(use);
}

}  // namespace

// A variable of the construct's own body is at the same address in every iteration, and yet is a
// new one each time. So on the thread's stack, a loop shares only what is known to be older.
void find_sharers(const CpuThread& thread, Address address, const HeapBlock* block, Route& route) {
  const bool is_on_own_stack = thread.stack.holds(address);
  route.is_output =
      std::ranges::any_of(host().outputs, [&](Span output) { return output.holds(address); });
  route.born = block ? block->born : 0;
  route.first_scope = thread.scopes.size();
  for (std::size_t s = thread.scopes.size(); s-- > 0;) {
    const Scope& scope = thread.scopes[s];
    if (scope.construct == gpulab_data) continue;
    for (const Item& item : scope.items) route.span.narrow(address, item.memory);
    const Item* item = scope.item_at(address);
    if (item && item->is_privatized()) {
      route.item = item;
      route.made_private = scope.site;
      route.may_be_unset = item->clause == gpulab_private;
      // OpenMP's copy is the thread's, and its iterations may use that one after another.
      if (scope.construct >= gpulab_omp_region) return;
      // A region's reduction holds for its outermost loops too.
      route.first_scope = s + (scope.is_compute() && item->clause == gpulab_reduction ? 2 : 1);
      return;
    }
    if (!scope.iterations.may_race) continue;
    if (is_on_own_stack) route.span.narrow(address, Span::between(scope.frame, thread.stack.end()));
    const bool is_newer_block =
        block && (scope.construct == gpulab_omp_for ? block->made_in_team
                                                    : block->number >= scope.allocations_before);
    if (is_on_own_stack ? address >= scope.frame || item : !is_newer_block) route.first_scope = s;
  }
}

void look_at_access(const void* return_address, Address address, std::size_t bytes, bool writes,
                    bool is_atomic) {
  if (bytes == 0) return;
  CpuThread& thread = this_thread();
  const Use use{.site = site_of(return_address),
                .memory = {address, bytes},
                .writes = writes,
                .is_atomic = is_atomic};
  const Route* route = &thread.routes.likely(return_address);
  if (route->generation != runtime().generation || !route->span.covers(use.memory))
    route = thread.routes.find(return_address, use.memory, runtime().generation);
  if (!route) {
    Route found = thread.region ? route_on_device(thread, use) : route_on_host(thread, use);
    found.generation = runtime().generation;
    route = &thread.routes.add(return_address, found);
  }
  if (!route->shadow) return;
  is_checking(thread) ? watch_access(thread, *route, use) : host().timeline.note_gap();
}

Site site_of_cuda_call(const Frames& callers) {
  const Image& image = runtime().image;
  for (const std::uint64_t caller : callers) {
    const Symbol* function = image.symbol_at(image.address_of_site(static_cast<Site>(caller)));
    const bool is_cudas = function && mentions(function->linker_name, "cudaM");
    if (!is_cudas) return static_cast<Site>(caller);
  }
  return 0;
}

void watch_copy(const Use& use, bool on_host) {
  CpuThread& thread = this_thread();
  const Span memory = use.memory;
  Route route{.span = memory, .shadow = host().shadow.get()};
  if (on_host) {
    const HeapBlock* block = host().heap.find(memory.start);
    if (!block && !is_known_memory(memory.start, route) && !mapping_on_any_device(memory.start))
      return;
    find_sharers(thread, memory.start, block, route);
    if (thread.stack.holds(memory.start))
      thread.lowest_footprint = std::min(thread.lowest_footprint, memory.start);
    use_lost_value(use);
  }
  give_allowance(thread, use.site);
  if (!is_checking(thread)) return host().timeline.note_gap();
  spend_effort(thread, host().races.check(thread, route, use));
}

}  // namespace gpulab::emulator
