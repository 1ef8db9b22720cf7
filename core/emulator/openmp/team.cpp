#include "emulator/openmp/team.hpp"

#include <pthread.h>

#include <climits>

#include "emulator/host/constructs.hpp"
#include "emulator/host/steps.hpp"
#include "worker/protocol.hpp"

namespace gpulab::emulator {
namespace {

thread_local Member* own_member = nullptr;

// They stay from one region to the next, as libgomp's do, and so keep their threadprivate
// variables.
struct PoolThread {
  CpuThread* thread = nullptr;
  std::function<void()> job = {};
  bool is_taken = false;
};

std::deque<PoolThread>& pool() {
  static auto& threads = *new std::deque<PoolThread>;
  return threads;
}

void* serve_pool(void* place) {
  PoolThread& own = *static_cast<PoolThread*>(place);
  host().scheduler.arrive(*own.thread);
  give_first_steps();
  while (true) {
    host().scheduler.wait({.is_over = [&] { return own.job != nullptr; }});
    std::exchange(own.job, nullptr)();
  }
}

PoolThread& take_pool_thread() {
  auto idle = std::ranges::find(pool(), false, &PoolThread::is_taken);
  if (idle == pool().end()) {
    idle = pool().insert(idle, {.thread = &host().scheduler.add_thread()});
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, worker_stack_bytes);
    pthread_t id = {};
    if (pthread_create(&id, &attributes, serve_pool, &*idle) != 0)
      end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::too_many_threads});
    pthread_attr_destroy(&attributes);
  }
  idle->is_taken = true;
  return *idle;
}

int team_size_for(const Member& encountering, unsigned asked_for) {
  const Controls& controls = encountering.controls;
  if (encountering.active_level >= controls.max_active_levels) return 1;
  const int usual = controls.threads > 0 ? controls.threads : emulated_cores();
  const int size = asked_for > 0 ? static_cast<int>(std::min<unsigned>(asked_for, INT_MAX)) : usual;
  return controls.thread_limit > 0 ? std::min(size, controls.thread_limit) : size;
}

struct ImplicitTask {
  Member member;
  Strand strand;
  Stores stores = {};
};

[[gnu::noinline]] void run_implicit_task(ImplicitTask& task, void (*body)(void*), void* data) {
  CpuThread& self = this_thread();
  Member& member = task.member;
  Team& team = *member.team;
  member.stack_base = address_of(__builtin_frame_address(0));
  member.scopes_before = self.scopes.size();
  Member* const outer = std::exchange(own_member, &member);
  Seat* const outer_seat = std::exchange(self.seat, &member);
  Strand& outer_strand = *self.strand;
  // A team of one changes nothing in who is working.
  if (team.size > 1) self.stores = {};
  self.synchronizations = 0;
  run_strand(task.strand);
  give_allowance(self, team.site);
  forget_routes();
  body(data);
  leave_scopes(self, member.scopes_before);
  release(team.arrivals, team.encountering);
  task.stores = self.stores;
  ++team.finished;
  run_strand(outer_strand);
  self.seat = outer_seat;
  own_member = outer;
}

// Threads that share a loop, or can tell each other apart, do not simply repeat each other.
void check_work_was_shared(const std::deque<ImplicitTask>& tasks, Site site, Moment start) {
  using Sort = evidence::RedundantWork::Sort;
  std::vector<Stores> stores;
  for (const auto& [member, strand, its_stores] : tasks) {
    if (member.has_asked_its_number || member.has_synchronized || member.has_shared_work) return;
    stores.push_back(its_stores);
  }
  const Member& first = tasks[0].member;
  const Sort if_no_tasks = first.has_made_a_team ? Sort::team_of_each_thread : Sort::threads;
  check_for_redundant_work(stores, site, start,
                           first.has_made_tasks ? Sort::tasks_of_each_thread : if_no_tasks);
}

}  // namespace

Member& this_member() {
  if (own_member) return *own_member;
  // The library is loaded late, and so has little room for thread-local variables.
  thread_local const auto alone = std::make_unique<Team>();
  thread_local const auto initial = std::make_unique<Member>();
  initial->team = alone.get();
  return *initial;
}

InitialThread::InitialThread(const Controls& controls)
    : outer_(std::exchange(own_member, &member_)),
      outer_seat_(std::exchange(this_thread().seat, &member_)) {
  static std::uint64_t contention_groups = 0;
  member_.team = &team_;
  member_.controls = controls;
  member_.contention_group = ++contention_groups;
  member_.scopes_before = this_thread().scopes.size();
  team_.encountering = this_thread().strand;
}

InitialThread::~InitialThread() {
  leave_scopes(this_thread(), member_.scopes_before);
  join(team_.arrivals);
  this_thread().seat = outer_seat_;
  own_member = outer_;
}

void run_team(void (*body)(void*), void* data, unsigned threads_asked_for, Site site,
              const std::function<void(Member&)>& first_share) {
  CpuThread& self = this_thread();
  Member& outer = this_member();
  count_steps(self);
  const std::int64_t steps_before = host().steps;
  const Moment start = host().timeline.advance();
  Team team{
      .size = team_size_for(outer, threads_asked_for), .site = site, .encountering = self.strand};
  std::deque<ImplicitTask> tasks;
  std::vector<PoolThread*> helpers;
  for (int number = 0; number < team.size; ++number) {
    ImplicitTask& task = tasks.emplace_back();
    const Actor own{.sort = AgentSort::thread, .number = number, .directive = site};
    task.strand = self.strand->child(team.size > 1 ? own : self.strand->actor);
    Member& member = task.member;
    member.number = number;
    member.team_size = team.size;
    member.contention_group = outer.contention_group;
    member.team = &team;
    member.outer = &outer;
    member.level = outer.level + 1;
    member.active_level = outer.active_level + (team.size > 1 ? 1 : 0);
    member.controls = outer.controls;
    if (first_share) first_share(member);
    if (number == 0) continue;
    PoolThread& helper = *helpers.emplace_back(&take_pool_thread());
    helper.thread->region = self.region;
    helper.job = [&task, body, data] { run_implicit_task(task, body, data); };
  }

  ++host().teams_and_threads;
  Strand waiting = self.strand->child({});  // the encountering strand must stand still
  Strand& encountering = *self.strand;
  run_strand(waiting);
  if (host().scheduler.is_backwards() && team.size > 1) host().scheduler.give_way();
  run_implicit_task(tasks[0], body, data);
  host().scheduler.wait({.is_over = [&] { return team.finished == team.size; }});
  run_strand(encountering);
  host().timeline.acquire(team.arrivals);
  encountering.span = std::max(encountering.span, team.arrivals.span);
  --host().teams_and_threads;
  for (PoolThread* helper : helpers) {
    forget_stack_below(*helper->thread, helper->thread->stack.end());
    helper->is_taken = false;
    helper->thread->region = nullptr;
  }
  forget_routes();

  const bool has_if_clause =
      self.scopes.size() > 0 && self.scopes.top().settings.has(gpulab_has_if);
  host().was_switched_off |= team.size == 1 && has_if_clause;
  host().on_host.add_region(site, host().steps - steps_before, team.size);
  outer.has_made_a_team = true;
  check_work_was_shared(tasks, site, start);
}

void end_shared_loop() {
  CpuThread& self = this_thread();
  if (self.scopes.size() > this_member().scopes_before &&
      self.scopes.top().construct == gpulab_omp_for)
    leave_scopes(self, self.scopes.size() - 1);
}

void team_barrier(Site site) {
  end_shared_loop();
  Team& team = *this_member().team;
  if (team.size == 1) return join(team.arrivals);
  release(team.arrivals, team.encountering);
  const std::uint64_t passed = team.barriers_passed;
  if (++team.arrived == team.size) {
    team.arrived = 0;
    team.passed = team.arrivals;
    ++team.barriers_passed;
  }
  host().scheduler.wait({.is_over = [&] { return team.barriers_passed != passed; },
                         .sort = evidence::Deadlock::Sort::barrier,
                         .site = site});
  join(team.passed);
}

}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

void GOMP_parallel(void (*body)(void*), void* data, unsigned threads, unsigned) {
  run_team(body, data, threads, site_of(GPULAB_CALLER));
}

void GOMP_barrier() { team_barrier(site_of(GPULAB_CALLER)); }

// Cancellation is off unless OMP_CANCELLATION is set.
bool GOMP_barrier_cancel() {
  team_barrier(site_of(GPULAB_CALLER));
  return false;
}
bool GOMP_cancel(int, bool) { return false; }
bool GOMP_cancellation_point(int) { return false; }
}
#pragma GCC visibility pop
