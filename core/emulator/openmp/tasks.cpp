#include "emulator/openmp/tasks.hpp"

#include <alloca.h>

#include <cstring>

#include "emulator/openmp/task_reductions.hpp"

namespace gpulab::emulator {
namespace {

// GCC's flags for a task and a taskloop.
constexpr unsigned task_is_final = 1 << 1, task_has_depend = 1 << 3, task_counts_up = 1 << 8,
                   task_has_grainsize = 1 << 9, task_may_defer = 1 << 10,
                   task_has_no_group = 1 << 11, task_has_reduction = 1 << 12,
                   task_is_detached = 1 << 13;

struct DependClause {
  Address address = 0;
  bool writes = false;
};

// The list starts with its counts. The longer form has a 0 first, and has mutexinoutset, which is
// taken for inout, and at its end objects that hold an address and a kind.
std::vector<DependClause> depend_clauses(void** list) {
  constexpr Address depend_in = 1;
  if (!list) return {};
  const auto number = [&](std::size_t at) { return address_of(list[at]); };
  const bool is_long = number(0) == 0;
  const std::size_t count = number(is_long ? 1 : 0), first = is_long ? 5 : 2;
  const std::size_t writers = is_long ? number(2) + number(3) : number(1);
  const std::size_t plain = is_long ? writers + number(4) : count;
  std::vector<DependClause> clauses;
  for (std::size_t c = 0; c < count; ++c) {
    const auto* object = static_cast<const Address*>(list[first + c]);
    clauses.push_back(c < plain
                          ? DependClause{.address = number(first + c), .writes = c < writers}
                          : DependClause{.address = object[0], .writes = object[1] != depend_in});
  }
  return clauses;
}

void wait_for_siblings(Task& parent, const std::vector<DependClause>& clauses) {
  for (const auto& [address, writes] : clauses) {
    const Task::Dependence& dependence = parent.dependences[address];
    join(dependence.writers);
    if (writes) join(dependence.readers);
  }
}

// What a task is given. Its copy is on the task's stack, and so is forgotten with it.
struct TaskCode {
  void (*body)(void*) = nullptr;
  void* data = nullptr;
  void (*copy)(void*, void*) = nullptr;
  std::size_t bytes = 0, alignment = 1;

  // A taskloop's first two words are the bounds of its part.
  [[gnu::noinline]] void run(const TaskSetup& setup,
                             std::optional<std::array<std::uint64_t, 2>> bounds = {}) const {
    void* own =
        bytes_at((address_of(alloca(bytes + alignment)) + alignment - 1) / alignment * alignment);
    if (copy) {
      copy(own, data);
    } else if (bytes > 0) {
      std::memcpy(own, data, bytes);
    }
    if (bounds) std::memcpy(own, bounds->data(), sizeof *bounds);
    run_task(setup, [&] { body(own); });
    forget_stack_below(this_thread(), address_of(__builtin_frame_address(0)));
  }
};

struct OpenGroup {
  Sync tasks = {};
  Sync* outer = nullptr;
};

thread_local std::list<OpenGroup> open_groups;

void open_group() {
  Task& task = *this_member().task;
  task.group = &open_groups.emplace_back(OpenGroup{.outer = task.group}).tasks;
}

void close_group() {
  join(open_groups.back().tasks);
  this_member().task->group = open_groups.back().outer;
  open_groups.pop_back();
}

// With one thread, no task can run beside another.
TaskSetup for_this_team(TaskSetup setup) {
  setup.is_deferred &= this_member().team_size > 1;
  return setup;
}

void run_taskloop(const TaskCode& code, LoopRange range, unsigned flags, std::uint64_t number,
                  Site site) {
  constexpr std::uint64_t usual_tasks = 128;
  if ((flags & task_has_reduction) != 0) {
    std::uintptr_t* list = static_cast<std::uintptr_t**>(code.data)[2];  // after the bounds
    range.count > 0 ? register_task_reductions(list) : skip_task_reductions(list);
  }
  if ((flags & task_has_grainsize) != 0)
    number = std::max<std::uint64_t>(range.count / std::max<std::uint64_t>(number, 1), 1);
  const std::uint64_t tasks = std::min(number > 0 ? number : usual_tasks, range.count);
  const TaskSetup setup = for_this_team({.site = site,
                                         .is_deferred = (flags & task_may_defer) != 0,
                                         .is_final = (flags & task_is_final) != 0});
  if ((flags & task_has_no_group) == 0) open_group();
  for (std::uint64_t t = 0, begin = 0; t < tasks; ++t) {
    const std::uint64_t end = begin + (range.count - begin) / (tasks - t);
    code.run(setup, {{range.value_at(std::exchange(begin, end)), range.value_at(end)}});
  }
  if ((flags & task_has_no_group) == 0) close_group();
}

TaskCode code_of(void (*body)(void*), void* data, void (*copy)(void*, void*), long bytes,
                 long alignment) {
  return {.body = body,
          .data = data,
          .copy = copy,
          .bytes = static_cast<std::size_t>(bytes),
          .alignment = static_cast<std::size_t>(alignment)};
}

}  // namespace

void run_task(const TaskSetup& setup, const std::function<void()>& body) {
  CpuThread& self = this_thread();
  Member& member = this_member();
  Task& parent = *member.task;
  Strand& parents_strand = *self.strand;
  const bool is_deferred = setup.is_deferred && !parent.is_final;
  count_steps(self);
  Task task{.group = parent.group,
            .is_final = setup.is_final || parent.is_final,
            .reductions = parent.reductions};
  Strand strand = parents_strand.child(
      is_deferred ? Actor{.sort = AgentSort::task, .directive = setup.site} : parents_strand.actor);
  const std::vector<DependClause> clauses = depend_clauses(setup.depend);
  const bool parent_has_asked = std::exchange(member.task_has_asked, false);
  member.has_made_tasks |= is_deferred;
  member.task = &task;
  self.deferred_tasks += is_deferred ? 1 : 0;
  run_strand(strand);
  if (is_deferred && host().teams_and_threads == 0) forget_routes();
  give_allowance(self, setup.site);
  wait_for_siblings(parent, clauses);
  // A threadprivate variable is as good as the thread's number.
  member.task_has_asked = runtime().image.has_thread_variables();
  if (member.task_has_asked) acquire(member.tasks_that_asked);
  body();

  Sync done;
  release(done, &parents_strand);
  run_strand(parents_strand);
  self.deferred_tasks -= is_deferred ? 1 : 0;
  member.task = &parent;
  if (std::exchange(member.task_has_asked, parent_has_asked)) member.tasks_that_asked.merge(done);
  if (!is_deferred) {
    host().timeline.acquire(done);
    parents_strand.span = done.span;
    return;
  }
  for (const auto& [address, writes] : clauses) {
    Task::Dependence& dependence = parent.dependences[address];
    (writes ? dependence.writers : dependence.readers).merge(done);
  }
  for (Sync* waiter : {&parent.children, parent.group, &member.team->arrivals}) {
    if (waiter) waiter->merge(done);
  }
}

}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

void GOMP_task(void (*body)(void*), void* data, void (*copy)(void*, void*), long bytes,
               long alignment, bool may_defer, unsigned flags, void** depend) {
  if ((flags & task_is_detached) != 0)
    end_process(gpulab::evidence::Unsupported{.name = "OpenMP's detach clause"});
  code_of(body, data, copy, bytes, alignment)
      .run(for_this_team({.site = site_of(GPULAB_CALLER),
                          .depend = (flags & task_has_depend) != 0 ? depend : nullptr,
                          .is_deferred = may_defer,
                          .is_final = (flags & task_is_final) != 0}));
}

void GOMP_taskloop(void (*body)(void*), void* data, void (*copy)(void*, void*), long bytes,
                   long alignment, unsigned flags, unsigned long number, int, long start, long end,
                   long step) {
  run_taskloop(code_of(body, data, copy, bytes, alignment), LoopRange::of_signed(start, end, step),
               flags, number, site_of(GPULAB_CALLER));
}

void GOMP_taskloop_ull(void (*body)(void*), void* data, void (*copy)(void*, void*), long bytes,
                       long alignment, unsigned flags, unsigned long number, int,
                       std::uint64_t start, std::uint64_t end, std::uint64_t step) {
  run_taskloop(code_of(body, data, copy, bytes, alignment),
               LoopRange::of_unsigned((flags & task_counts_up) != 0, start, end, step), flags,
               number, site_of(GPULAB_CALLER));
}

void GOMP_taskwait() { join(this_member().task->children); }
void GOMP_taskwait_depend(void** depend) {
  wait_for_siblings(*this_member().task, depend_clauses(depend));
}
void GOMP_taskyield() { host().scheduler.take_turns(); }
void GOMP_taskgroup_start() { open_group(); }
void GOMP_taskgroup_end() { close_group(); }
}
#pragma GCC visibility pop
