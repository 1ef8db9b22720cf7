#include "emulator/openmp/own_copies.hpp"

#include "emulator/host/access.hpp"
#include "emulator/offload/losses.hpp"

namespace gpulab::emulator {
namespace {

// A variable that is not on the stack may be declared for the device.
bool is_result_in_copy(const Item& item) {
  return item.clause == gpulab_only_assigned && item.is_scalar && is_on_stack(item.memory.start);
}

}  // namespace

void watch_own_copies(Scope& scope) {
  using Sort = evidence::NotCopiedBack::Sort;
  if (std::ranges::none_of(scope.items, is_result_in_copy)) return;
  // Making the next copy is no use of the value.
  for (const Item& item : scope.items) {
    if (is_result_in_copy(item)) forget_losses_in(item.memory);
  }
  scope.on_leaving = [&scope] {
    const Sort sort = scope.settings.has(gpulab_is_task) ? Sort::in_task : Sort::in_target;
    for (const Item& item : scope.items) {
      if (is_result_in_copy(item)) note_lost_scalar(item, scope.site, sort);
    }
  };
}

void note_is_shared(Span memory) {
  const Scopes& scopes = this_thread().scopes;
  if (scopes.size() == 0) return;
  for (Item& item : scopes.top().items) {
    if (item.clause == gpulab_only_assigned && memory.overlaps(item.memory))
      item.clause = gpulab_assigned;
  }
}

}  // namespace gpulab::emulator
