#include "emulator/openacc/directives.hpp"

#include <cstring>

#include "base/text.hpp"
#include "emulator/openacc/sections.hpp"

namespace gpulab::emulator {
namespace {

constexpr int async_noval = -1, async_sync = -2;

void attach_pointers(const Scope& scope, int device) {
  for (const Item& item : scope.items) {
    if (item.clause == gpulab_attach) attach(item.variable.start, device);
  }
}

// Here a region finds mapped data at the host's address, so its accesses would not show this.
void check_is_device_pointer(const Item& item, Site site) {
  Address value = 0;
  std::memcpy(&value, bytes_at(item.variable.start), std::min(sizeof value, item.variable.bytes));
  const Region* buffer = runtime().regions.find(value);
  const bool is_reachable = buffer && buffer->origin != Origin::lab;
  if (!is_reachable && mapping_on_any_device(value))
    end_process(evidence::BadClause{.sort = evidence::BadClause::Sort::host_pointer,
                                    .section = {.name = item.name, .directive = {site}}});
}

// It lasts for as long as the program, on every device.
void declare_data(const Scope& scope) {
  for (int device = 0; device < device_count(); ++device) {
    const Placement placement{.device = device, .site = scope.site};
    const Operation operation(placement, AgentSort::copy);
    DataClauses clauses = data_clauses_of(scope);
    // The device's variable starts as the host's does.
    for (DataClause& clause : clauses) clause.copies_in = clause.pointer == 0;
    enter_data(clauses, Lifetime::structured, placement);
  }
}

void apply_settings(const Scope& scope) {
  const Settings& settings = scope.settings;
  if (settings.on_host) acc_settings().is_on_host = *settings.on_host;
  if (settings.default_queue) acc_settings().default_queue = *settings.default_queue;
  if (settings.device && !acc_settings().is_on_host) set_acc_device(*settings.device, scope.site);
}

}  // namespace

AccSettings& acc_settings() {
  thread_local AccSettings own;
  return own;
}

Placement acc_placement(std::optional<int> async, Site site) {
  if (this_thread().region)
    end_process(
        evidence::Unsupported{.name = "OpenACC's directives and calls inside a compute region"});
  if (async == async_noval) async = acc_settings().default_queue;
  return {.device = host_thread().device,
          .queue = async == async_sync ? std::nullopt : async,
          .site = site};
}

// A negative number asks for the default.
void set_acc_device(int number, Site site) {
  host_thread().device = checked_device_number(std::max(number, 0), site);
  host_thread().has_set_device = true;
}

Placement wait_for_clauses(const Scope& scope) {
  const Settings& settings = scope.settings;
  const Placement placement = acc_placement(settings.queue, scope.site);
  const int device =
      checked_device_number(settings.wait_device.value_or(placement.device), scope.site);
  if (settings.waits_for_all) wait_for_queue(placement, device, std::nullopt);
  for (const int async : scope.queues_waited_for) {
    if (const auto queue = acc_placement(async, scope.site).queue)
      wait_for_queue(placement, device, queue);
  }
  return placement;
}

DataClauses data_clauses_of(const Scope& scope) {
  DataClauses clauses;
  for (const Item& item : scope.items) {
    if (item.clause == gpulab_deviceptr) check_is_device_pointer(item, scope.site);
    append(clauses, clauses_for(scope, item));
  }
  return clauses;
}

void hold_data(Scope& scope, DataClauses clauses, const Placement& placement) {
  const Operation entering(placement, AgentSort::copy);
  enter_data(clauses, Lifetime::structured, placement);
  attach_pointers(scope, placement.device);
  scope.on_leaving = [held = std::move(clauses), placement] {
    const Operation leaving(placement, AgentSort::copy);
    exit_data(held, Lifetime::structured, placement);
  };
}

void start_data_directive(Scope& scope) {
  if (!scope.settings.condition) return;
  if (scope.construct == gpulab_set) return apply_settings(scope);
  if (scope.construct == gpulab_declare) return declare_data(scope);
  if (acc_settings().is_on_host) return;
  const Placement placement = wait_for_clauses(scope);
  DataClauses clauses = data_clauses_of(scope);
  if (scope.construct == gpulab_data) return hold_data(scope, std::move(clauses), placement);
  const Operation operation(placement, AgentSort::copy);
  if (scope.construct == gpulab_enter_data) enter_data(clauses, Lifetime::dynamic, placement);
  if (scope.construct == gpulab_exit_data) exit_data(clauses, Lifetime::dynamic, placement);
  if (scope.construct == gpulab_update) update_data(clauses, placement);
  attach_pointers(scope, placement.device);
}

}  // namespace gpulab::emulator
