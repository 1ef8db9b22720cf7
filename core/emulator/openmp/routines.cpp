// OpenMP's critical sections, locks and routines.
#include <chrono>
#include <climits>

#include "emulator/host/clocks.hpp"
#include "emulator/host/locks.hpp"
#include "emulator/host/steps.hpp"
#include "emulator/openmp/team.hpp"

namespace gpulab::emulator {
namespace {

// Names for the two locks that have no address.
constexpr Address unnamed_critical = 1, all_atomics = 2;

LockName in_own_group(Address address) {
  return {.address = address, .contention_group = this_member().contention_group};
}
LockName in_own_group(const void* lock) { return in_own_group(address_of(lock)); }

const Member* ancestor_at(int level) {
  const Member* member = &this_member();
  while (member && member->level > level) member = member->outer;
  return member && member->level == level ? member : nullptr;
}

// The code may now use memory that it keeps for this thread. So the thread's iterations no longer
// count as running side by side, and neither do those of its tasks that ask.
void note_number_is_asked(Member& member) {
  if (member.task != &member.implicit_task) {
    member.task_has_asked = true;
    acquire(member.tasks_that_asked);
  }
  for (Member* asker = &member; asker; asker = asker->outer) asker->has_asked_its_number = true;
  const Scopes& scopes = this_thread().scopes;
  for (std::size_t s = 0; s < scopes.size(); ++s) {
    if (scopes[s].construct == gpulab_omp_for) scopes[s].iterations = {};
  }
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

void GOMP_critical_start() {
  take_lock(in_own_group(unnamed_critical), Nesting::refused, site_of(GPULAB_CALLER));
}
void GOMP_critical_end() { give_up_lock(in_own_group(unnamed_critical)); }
void GOMP_critical_name_start(void* name) {
  take_lock(in_own_group(name), Nesting::refused, site_of(GPULAB_CALLER));
}
void GOMP_critical_name_end(void* name) { give_up_lock(in_own_group(name)); }
// For an atomic that the processor lacks, and at the end of a reduction of several variables.
void GOMP_atomic_start() {
  take_lock({.address = all_atomics}, Nesting::allowed, site_of(GPULAB_CALLER));
}
void GOMP_atomic_end() { give_up_lock({.address = all_atomics}); }

void omp_init_lock(void* lock) { destroy_lock(in_own_group(lock)); }
void omp_init_lock_with_hint(void* lock, int) { omp_init_lock(lock); }
void omp_destroy_lock(void* lock) { omp_init_lock(lock); }
void omp_set_lock(void* lock) {
  take_lock(in_own_group(lock), Nesting::refused, site_of(GPULAB_CALLER));
}
int omp_test_lock(void* lock) { return try_lock(in_own_group(lock), Nesting::refused); }
void omp_unset_lock(void* lock) { give_up_lock(in_own_group(lock)); }
void omp_init_nest_lock(void* lock) { omp_init_lock(lock); }
void omp_destroy_nest_lock(void* lock) { omp_init_lock(lock); }
void omp_set_nest_lock(void* lock) {
  take_lock(in_own_group(lock), Nesting::allowed, site_of(GPULAB_CALLER));
}
int omp_test_nest_lock(void* lock) { return try_lock(in_own_group(lock), Nesting::allowed); }
void omp_unset_nest_lock(void* lock) { omp_unset_lock(lock); }

int omp_get_thread_num() { return this_member().number; }
int omp_get_num_threads() { return this_member().team_size; }

[[gnu::nothrow]] int gpulab_omp_get_thread_num() {
  note_number_is_asked(this_member());
  return omp_get_thread_num();
}
[[gnu::nothrow]] int gpulab_omp_get_num_threads() {
  const Site site = site_of(GPULAB_CALLER);
  if (this_member().level == 0 && host().races.is_first_at(site))
    runtime().witness(gpulab::evidence::TeamSizeAskedOutside{.frames = {site}});
  return omp_get_num_threads();
}

int omp_get_max_threads() {
  const int asked_for = this_member().controls.threads;
  return asked_for > 0 ? asked_for : emulated_cores();
}
void omp_set_num_threads(int threads) { this_member().controls.threads = std::max(threads, 1); }
int omp_get_num_procs() { return emulated_cores(); }
int omp_get_thread_limit() {
  const int limit = this_member().controls.thread_limit;
  return limit > 0 ? limit : INT_MAX;
}
int omp_in_parallel() { return this_member().active_level > 0; }
int omp_in_final() { return this_member().task->is_final; }
int omp_get_level() { return this_member().level; }
int omp_get_active_level() { return this_member().active_level; }
int omp_get_team_num() { return this_member().controls.team_number; }
int omp_get_num_teams() { return this_member().controls.teams; }
int omp_get_ancestor_thread_num(int level) {
  note_number_is_asked(this_member());
  const Member* ancestor = ancestor_at(level);
  return ancestor ? ancestor->number : -1;
}
int omp_get_team_size(int level) {
  const Member* ancestor = ancestor_at(level);
  return ancestor ? ancestor->team_size : -1;
}

void omp_set_schedule(unsigned kind, int chunk) {
  constexpr unsigned monotonic = 0x80000000;
  this_member().controls.schedule = static_cast<int>(kind & ~monotonic);
  this_member().controls.chunk = chunk;
}
void omp_get_schedule(int* kind, int* chunk) {
  *kind = this_member().controls.schedule;
  *chunk = this_member().controls.chunk;
}

// Teams have the size that is asked for.
void omp_set_dynamic(int) {}
int omp_get_dynamic() { return 0; }
int omp_get_nested() { return this_member().controls.max_active_levels > 1; }
int omp_get_max_active_levels() { return this_member().controls.max_active_levels; }
int omp_get_cancellation() { return 0; }
void omp_set_max_active_levels(int levels) { this_member().controls.max_active_levels = levels; }
void omp_set_nested(int is_on) { omp_set_max_active_levels(is_on != 0 ? UINT8_MAX : 1); }

double omp_get_wtime() {
  note_clock_read(Clock::openmp);
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}
double omp_get_wtick() { return 1e-9; }
}
#pragma GCC visibility pop
