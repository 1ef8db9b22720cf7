// OpenACC's runtime routines, with the types that GCC's <openacc.h> gives them.
#include "emulator/host/names.hpp"
#include "emulator/openacc/directives.hpp"

namespace gpulab::emulator {
namespace {

// acc_device_t
constexpr int no_device = 0, default_device = 1, host_device = 2, not_host_device = 4,
              nvidia_device = 5;
// acc_device_property_t
constexpr int memory_property = 1, free_memory_property = 2, name_property = 0x10001;

bool is_gpu(int type) {
  return type == default_device || type == not_host_device || type == nvidia_device;
}

DataClause clause_at(const void* memory, std::size_t bytes, Site site, DataClause clause = {}) {
  clause.host = {address_of(memory), bytes};
  const evidence::Datum datum = datum_at({clause.host.start, 1});
  const Region* buffer = runtime().regions.find(clause.host.start);
  const std::size_t element_bytes =
      buffer && buffer->origin == Origin::lab ? buffer->element_bytes : 0;
  clause.section = {
      .name = element_bytes > 0 ? datum.name : "",
      .lower = element_bytes > 0 ? datum.index.value_or(0) : 0,
      .length = static_cast<std::int64_t>(bytes / std::max<std::size_t>(element_bytes, 1)),
      .element_bytes = element_bytes,
      .directive = {site}};
  return clause;
}

void* on_current_device(void* memory) {
  const Mapping* mapping = mapping_on(host_thread().device, address_of(memory));
  return mapping ? bytes_at(mapping->on_device(address_of(memory))) : nullptr;
}

enum class Action : std::uint8_t { enter, exit, update };

void* act_on_data(Action action, const DataClause& actions, void* memory, std::size_t bytes,
                  std::optional<int> async, const void* return_address) {
  if (acc_settings().is_on_host) return memory;
  const Placement placement = acc_placement(async, site_of(return_address));
  DataClauses clauses = {clause_at(memory, bytes, placement.site, actions)};
  const Operation operation(placement, AgentSort::copy);
  if (action == Action::enter) enter_data(clauses, Lifetime::dynamic, placement);
  if (action == Action::exit) exit_data(clauses, Lifetime::dynamic, placement);
  if (action == Action::update) update_data(clauses, placement);
  return on_current_device(memory);
}

void queue_copy_of_bytes(void* to, const void* from, std::size_t bytes, std::optional<int> async,
                         const char* call, const void* return_address) {
  const Placement placement = acc_placement(async, site_of(return_address));
  const Operation operation(placement, AgentSort::copy);
  copy_bytes(address_of(to), address_of(from), bytes, call, placement.site);
}

// With no `awaited`, for all queues.
void wait_in(std::optional<int> async, std::optional<int> awaited, const void* return_address) {
  const Placement placement = acc_placement(async, site_of(return_address));
  const std::optional<int> queue = acc_placement(awaited, placement.site).queue;
  if (queue || !awaited) wait_for_queue(placement, placement.device, queue);
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares functions
#define GPULAB_DATA_ROUTINE(name, action, ...)                                           \
  void* name(void* memory, size_t bytes) {                                               \
    return act_on_data(Action::action, {__VA_ARGS__}, memory, bytes, {}, GPULAB_CALLER); \
  }                                                                                      \
  void name##_async(void* memory, size_t bytes, int async) {                             \
    act_on_data(Action::action, {__VA_ARGS__}, memory, bytes, async, GPULAB_CALLER);     \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define GPULAB_COPY_ROUTINE(name)                                      \
  void name(void* to, void* from, size_t bytes) {                      \
    queue_copy_of_bytes(to, from, bytes, {}, #name, GPULAB_CALLER);    \
  }                                                                    \
  void name##_async(void* to, void* from, size_t bytes, int async) {   \
    queue_copy_of_bytes(to, from, bytes, async, #name, GPULAB_CALLER); \
  }

#pragma GCC visibility push(default)
extern "C" {

int acc_get_num_devices(int type) {
  if (type == host_device) return 1;
  return is_gpu(type) ? device_count() : 0;
}
void acc_set_device_type(int type) { acc_settings().is_on_host = type == host_device; }
int acc_get_device_type() { return acc_settings().is_on_host ? host_device : nvidia_device; }
void acc_set_device_num(int number, int type) {
  if (type != no_device) acc_set_device_type(type);
  if (!acc_settings().is_on_host) set_acc_device(number, site_of(GPULAB_CALLER));
}
int acc_get_device_num(int type) { return type == host_device ? 0 : host_thread().device; }
int acc_on_device(int type) {
  return this_thread().region ? is_gpu(type) : type == host_device || type == no_device;
}
void acc_init(int) {}
void acc_shutdown(int) {}

size_t acc_get_property(int device, int, int property) {
  if (property == free_memory_property)
    return device_bytes - runtime().regions.bytes_in_use(device);
  return property == memory_property ? device_bytes : 0;
}
const char* acc_get_property_string(int, int, int property) {
  return property >= name_property ? "gpulab emulator" : nullptr;
}

void acc_wait(int awaited) { wait_in({}, awaited, GPULAB_CALLER); }
void acc_async_wait(int awaited) { wait_in({}, awaited, GPULAB_CALLER); }
void acc_wait_async(int awaited, int async) { wait_in(async, awaited, GPULAB_CALLER); }
void acc_wait_all() { wait_in({}, {}, GPULAB_CALLER); }
void acc_async_wait_all() { wait_in({}, {}, GPULAB_CALLER); }
void acc_wait_all_async(int async) { wait_in(async, {}, GPULAB_CALLER); }
int acc_async_test(int tested) {
  const std::optional<int> queue = acc_placement(tested, site_of(GPULAB_CALLER)).queue;
  return !queue || test_queue(acc_placement({}, site_of(GPULAB_CALLER)), queue);
}
int acc_async_test_all() { return test_queue(acc_placement({}, site_of(GPULAB_CALLER)), {}); }

void* acc_malloc(size_t bytes) {
  if (bytes == 0 ||
      bytes > acc_get_property(host_thread().device, nvidia_device, free_memory_property))
    return nullptr;
  return bytes_at(allocate_on_device(host_thread().device, bytes, site_of(GPULAB_CALLER)));
}
void acc_free(void* memory) {
  if (memory) free_on_device(address_of(memory), __func__, site_of(GPULAB_CALLER));
}

GPULAB_DATA_ROUTINE(acc_copyin, enter, .copies_in = true)
GPULAB_DATA_ROUTINE(acc_pcopyin, enter, .copies_in = true)
GPULAB_DATA_ROUTINE(acc_present_or_copyin, enter, .copies_in = true)
GPULAB_DATA_ROUTINE(acc_create, enter)
GPULAB_DATA_ROUTINE(acc_pcreate, enter)
GPULAB_DATA_ROUTINE(acc_present_or_create, enter)
GPULAB_DATA_ROUTINE(acc_copyout, exit, .copies_out = true)
GPULAB_DATA_ROUTINE(acc_copyout_finalize, exit, .copies_out = true, .finalizes = true)
GPULAB_DATA_ROUTINE(acc_delete, exit)
GPULAB_DATA_ROUTINE(acc_delete_finalize, exit, .finalizes = true)
GPULAB_DATA_ROUTINE(acc_update_device, update, .copies_in = true, .must_be_present = true)
GPULAB_DATA_ROUTINE(acc_update_self, update, .copies_out = true, .must_be_present = true)
GPULAB_COPY_ROUTINE(acc_memcpy_to_device)
GPULAB_COPY_ROUTINE(acc_memcpy_from_device)

void acc_map_data(void* memory, void* copy, size_t bytes) {
  map_borrowed(clause_at(memory, bytes, site_of(GPULAB_CALLER)), address_of(copy),
               host_thread().device);
}
void acc_unmap_data(void* memory) {
  const Site site = site_of(GPULAB_CALLER);
  remove_mapping(
      *present_mapping(clause_at(memory, 1, site, {.must_be_present = true}), host_thread().device),
      site);
}

void* acc_deviceptr(void* memory) {
  return acc_settings().is_on_host ? memory : on_current_device(memory);
}
void* acc_hostptr(void* copy) { return bytes_at(host_address_for(address_of(copy)).value_or(0)); }
int acc_is_present(void* memory, size_t bytes) {
  const Mapping* mapping = mapping_on(host_thread().device, address_of(memory));
  return acc_settings().is_on_host ||
         (mapping && mapping->host.covers({address_of(memory), bytes}));
}

void acc_attach(void** pointer) {
  attach(address_of(static_cast<void*>(pointer)), host_thread().device);
}
void acc_attach_async(void** pointer, int) { acc_attach(pointer); }
// The device's copy of a pointer has the host's value all along.
void acc_detach(void**) {}
void acc_detach_async(void**, int) {}
void acc_detach_finalize(void**) {}
void acc_detach_finalize_async(void**, int) {}

[[gnu::nothrow]] void* gpulab_device_address(const char* name, const volatile void* memory,
                                             int if_present) {
  void* on_host = const_cast<void*>(memory);
  if (acc_settings().is_on_host) return on_host;
  DataClause clause =
      clause_at(on_host, 1, site_of(GPULAB_CALLER), {.must_be_present = if_present == 0});
  clause.section = {.name = name, .directive = clause.section.directive};
  return present_mapping(clause, host_thread().device) ? on_current_device(on_host) : on_host;
}
}
#pragma GCC visibility pop
