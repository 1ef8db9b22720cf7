#include "emulator/openmp/task_reductions.hpp"

#include <cstring>
#include <span>

namespace gpulab::emulator {
namespace {

// As GCC lays it out. The variables follow it.
struct ReductionList {
  struct Variable {
    Address original, offset, unused;
  };

  std::span<const Variable> variables() const {
    return {reinterpret_cast<const Variable*>(this + 1), count};
  }

  std::size_t count, bytes_for_a_thread;
  Address copies;  // GCC puts their alignment here
  Address allocator;
  ReductionList* outer;
  Address unused, copies_end;
};

ReductionList& list_at(std::uintptr_t* words) { return *reinterpret_cast<ReductionList*>(words); }

// A task may name the variable itself, or the copy that its parent had.
std::pair<const ReductionList*, const ReductionList::Variable*> reduction_of(Address address) {
  for (const ReductionList* list = &list_at(this_member().task->reductions); list;
       list = list->outer) {
    const bool is_copy = address >= list->copies && address < list->copies_end;
    for (const ReductionList::Variable& variable : list->variables()) {
      if (is_copy ? (address - list->copies) % list->bytes_for_a_thread == variable.offset
                  : address == variable.original)
        return {list, &variable};
    }
  }
  end_process(
      evidence::Unsupported{.name = "an `in_reduction` with no `task_reduction` around it"});
}

}  // namespace

// The emulator does not watch memory that it allocates itself, so a thread's tasks may share a
// copy.
void register_task_reductions(std::uintptr_t* words) {
  ReductionList& list = list_at(words);
  Member& member = this_member();
  const std::size_t bytes = list.bytes_for_a_thread * static_cast<std::size_t>(member.team_size);
  list.copies = address_of(std::memset(std::aligned_alloc(list.copies, bytes), 0, bytes));
  list.copies_end = list.copies + bytes;
  list.outer = reinterpret_cast<ReductionList*>(std::exchange(member.task->reductions, words));
}

void skip_task_reductions(std::uintptr_t* words) { list_at(words).copies = 0; }

}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

void GOMP_taskgroup_reduction_register(std::uintptr_t* list) { register_task_reductions(list); }

void GOMP_taskgroup_reduction_unregister(std::uintptr_t* words) {
  std::free(bytes_at(list_at(words).copies));
  this_member().task->reductions = reinterpret_cast<std::uintptr_t*>(list_at(words).outer);
}

// Each address becomes that of the thread's copy. For the first few, the variable's own follows.
void GOMP_task_reduction_remap(size_t count, size_t with_original, Address* addresses) {
  for (std::size_t a = 0; a < count; ++a) {
    if (!this_member().task->reductions)
      end_process(gpulab::evidence::Unsupported{.name = "OpenMP's `task` modifier in a reduction"});
    const auto [list, variable] = reduction_of(addresses[a]);
    addresses[a] = list->copies +
                   static_cast<std::size_t>(this_member().number) * list->bytes_for_a_thread +
                   variable->offset;
    if (a < with_original) addresses[count + a] = variable->original;
  }
}
}
#pragma GCC visibility pop
