// The ways in which the module's own threads wait for each other. The linker sends its calls here,
// and the C++ library's mutexes, condition variables and futures come down to the same ones.
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "emulator/host/locks.hpp"
#include "emulator/host/steps.hpp"

namespace gpulab::emulator {
namespace {

struct PosixBarrier {
  unsigned size = 0, arrived = 0, passes = 0;
  Sync arrivals = {}, passed = {};
};

std::map<const void*, PosixBarrier> posix_barriers;
std::map<const void*, std::uint64_t> notifications;  // by condition variable

LockName lock_at(const void* mutex) { return {.address = address_of(mutex)}; }

Nesting nesting_of(const pthread_mutex_t* mutex) {
  return (mutex->__data.__kind & 3) == PTHREAD_MUTEX_RECURSIVE ? Nesting::allowed
                                                               : Nesting::refused;
}

int wait_for_notification(const void* condition, const void* mutex, Site site) {
  const std::uint64_t before = notifications[condition];
  give_up_lock(lock_at(mutex));
  host().scheduler.wait(
      {.is_over = [=] { return notifications[condition] != before; }, .site = site});
  take_lock(lock_at(mutex), Nesting::refused, site);
  return 0;
}

// A wait with a limit may end early, and its caller then looks at the clock.
int wait_a_little(const void* mutex, Site site) {
  give_up_lock(lock_at(mutex));
  const bool has_others = host().scheduler.give_way();
  note_host_progress();
  take_lock(lock_at(mutex), Nesting::refused, site);
  return has_others ? 0 : ETIMEDOUT;
}

int notify(const void* condition) {
  ++notifications[condition];
  return 0;
}

// The thread would only have let the others run.
bool skips_sleep() {
  return !running.block && (host().scheduler.give_way() || this_thread().deferred_tasks > 0);
}

void wait_for_change(const unsigned* word, unsigned value, bool has_limit, Site site) {
  if (has_limit) {
    host().scheduler.give_way();
  } else {
    host().scheduler.wait({.is_over = [=] { return *word != value; }, .site = site});
  }
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  take_lock(lock_at(mutex), nesting_of(mutex), site_of(GPULAB_CALLER));
  return 0;
}
int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
  return try_lock(lock_at(mutex), nesting_of(mutex)) > 0 ? 0 : EBUSY;
}
int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  give_up_lock(lock_at(mutex));
  return 0;
}

int __wrap_pthread_cond_wait(void* condition, void* mutex) {
  return wait_for_notification(condition, mutex, site_of(GPULAB_CALLER));
}
int __wrap_pthread_cond_timedwait(void*, void* mutex) {
  return wait_a_little(mutex, site_of(GPULAB_CALLER));
}
int __wrap_pthread_cond_clockwait(void*, void* mutex) {
  return wait_a_little(mutex, site_of(GPULAB_CALLER));
}
int __wrap_pthread_cond_signal(void* condition) { return notify(condition); }
int __wrap_pthread_cond_broadcast(void* condition) { return notify(condition); }

// std::condition_variable's wait, notify_one and notify_all. A std::unique_lock starts with the
// address of its mutex.
void __wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE(void* condition,
                                                                      void** lock) {
  wait_for_notification(condition, *lock, site_of(GPULAB_CALLER));
}
void __wrap__ZNSt18condition_variable10notify_oneEv(void* condition) { notify(condition); }
void __wrap__ZNSt18condition_variable10notify_allEv(void* condition) { notify(condition); }

int __wrap_pthread_barrier_init(void* barrier, const void*, unsigned size) {
  posix_barriers[barrier] = {.size = size};
  return 0;
}
int __wrap_pthread_barrier_destroy(void*) { return 0; }
int __wrap_pthread_barrier_wait(void* name) {
  PosixBarrier& barrier = posix_barriers[name];
  const unsigned passes = barrier.passes;
  release(barrier.arrivals);
  const bool is_last = ++barrier.arrived == barrier.size;
  if (is_last) {
    barrier.arrived = 0;
    barrier.passed = barrier.arrivals;
    ++barrier.passes;
  }
  host().scheduler.wait(
      {.is_over = [&] { return barrier.passes != passes; }, .site = site_of(GPULAB_CALLER)});
  join(barrier.passed);
  return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

int __wrap_sem_post(sem_t* semaphore) {
  release(sync_at(address_of(semaphore)));
  return sem_post(semaphore);
}
int __wrap_sem_wait(sem_t* semaphore) {
  const auto is_raised = [=] {
    int value = 0;
    return sem_getvalue(semaphore, &value) != 0 || value > 0;
  };
  host().scheduler.wait({.is_over = is_raised, .site = site_of(GPULAB_CALLER)});
  acquire(sync_at(address_of(semaphore)));
  return sem_wait(semaphore);
}

int __wrap_pthread_once(pthread_once_t* once, void (*routine)()) {
  take_lock(lock_at(once), Nesting::refused, site_of(GPULAB_CALLER));
  const int error = pthread_once(once, routine);
  give_up_lock(lock_at(once));
  return error;
}

// Around the initialization of a function's static variable. The guard's first byte says it is
// done.
int __wrap___cxa_guard_acquire(char* guard) {
  if (running.block) return *guard == 0;
  take_lock(lock_at(guard), Nesting::refused, site_of(GPULAB_CALLER));
  if (*guard == 0) return 1;
  give_up_lock(lock_at(guard));
  return 0;
}
void __wrap___cxa_guard_abort(char* guard) {
  if (!running.block) give_up_lock(lock_at(guard));
}
void __wrap___cxa_guard_release(char* guard) {
  if (!running.block) release(sync_at(address_of(guard)));
  *guard = 1;
  __wrap___cxa_guard_abort(guard);
}

// What a std::future waits in, by either clock.
bool wait_for_future_by_system_clock(void*, unsigned*, unsigned, bool) asm(
    "__wrap__ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjb"
    "NSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE");
bool wait_for_future_by_system_clock(void*, unsigned* word, unsigned value, bool has_limit) {
  wait_for_change(word, value, has_limit, site_of(GPULAB_CALLER));
  return *word != value;
}
bool wait_for_future_by_steady_clock(void*, unsigned*, unsigned, bool) asm(
    "__wrap__ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_steadyEPjjb"
    "NSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE");
bool wait_for_future_by_steady_clock(void*, unsigned* word, unsigned value, bool has_limit) {
  wait_for_change(word, value, has_limit, site_of(GPULAB_CALLER));
  return *word != value;
}

// And std::barrier, std::latch and the semaphores.
long __wrap_syscall(long number, long a, long b, long c, long d, long e, long f) {
  const long operation = b & FUTEX_CMD_MASK;
  if (number != SYS_futex || (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET))
    return syscall(number, a, b, c, d, e, f);
  wait_for_change(reinterpret_cast<const unsigned*>(bytes_at(static_cast<Address>(a))),
                  static_cast<unsigned>(c), d != 0, site_of(GPULAB_CALLER));
  return 0;
}

int __wrap_sched_yield() { return skips_sleep() ? 0 : sched_yield(); }
unsigned __wrap_sleep(unsigned seconds) { return skips_sleep() ? 0 : sleep(seconds); }
int __wrap_usleep(useconds_t time) { return skips_sleep() ? 0 : usleep(time); }
int __wrap_nanosleep(const timespec* time, timespec* left) {
  return skips_sleep() ? 0 : nanosleep(time, left);
}

// These would block while it is their thread's turn, or would order threads without our knowing.
#define GPULAB_LACKS(function) \
  void __wrap_##function() { end_process(gpulab::evidence::Unsupported{.name = #function}); }
GPULAB_LACKS(pthread_rwlock_rdlock)
GPULAB_LACKS(pthread_rwlock_wrlock)
GPULAB_LACKS(pthread_spin_lock)
GPULAB_LACKS(pthread_mutex_timedlock)
GPULAB_LACKS(pthread_mutex_clocklock)
GPULAB_LACKS(sem_timedwait)
GPULAB_LACKS(sem_trywait)
}
#pragma GCC visibility pop
