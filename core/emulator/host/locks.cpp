#include "emulator/host/locks.hpp"

#include <unordered_map>

namespace gpulab::emulator {
namespace {

struct Lock {
  const CpuThread* holder = nullptr;
  int depth = 0;
  Sync sync = {};
  LockUse use = {};
  std::int64_t holders_accesses = 0;  // when it took it

  bool is_free_for(const CpuThread& thread, Nesting nesting) const {
    return !holder || (holder == &thread && nesting == Nesting::allowed);
  }
};

LockUse busiest;

// Never destroyed, since the module's own destructors may take a lock.
std::map<LockName, Lock>& all_locks() {
  static auto& locks = *new std::map<LockName, Lock>;
  return locks;
}

std::unordered_map<Address, Sync>& all_syncs() {
  static auto& syncs = *new std::unordered_map<Address, Sync>;
  return syncs;
}

int hold(Lock& lock) {
  CpuThread& self = this_thread();
  if (self.seat) self.seat->has_synchronized = true;
  lock.holder = &self;
  if (lock.depth == 0) lock.holders_accesses = self.accesses_checked;
  acquire(lock.sync);
  return ++lock.depth;
}

}  // namespace

void take_lock(LockName name, Nesting nesting, Site site) {
  const CpuThread& self = this_thread();
  const auto is_free = [&] { return all_locks()[name].is_free_for(self, nesting); };
  if (!is_free())
    host().scheduler.wait(
        {.is_over = is_free, .sort = evidence::Deadlock::Sort::lock, .site = site});
  Lock& lock = all_locks()[name];
  lock.use.site = site;
  hold(lock);
}

int try_lock(LockName name, Nesting nesting) {
  Lock& lock = all_locks()[name];
  if (lock.is_free_for(this_thread(), nesting)) return hold(lock);
  host().scheduler.give_way();
  return 0;
}

void give_up_lock(LockName name) {
  Lock& lock = all_locks()[name];
  release(lock.sync);
  const bool is_outermost = lock.depth == 1;
  if (lock.depth > 0) --lock.depth;
  if (is_outermost) {
    lock.use.accesses +=
        std::exchange(lock.holder, nullptr)->accesses_checked - lock.holders_accesses;
    if (lock.use.accesses > busiest.accesses) busiest = lock.use;
  }
  host().scheduler.take_turns();
}

void destroy_lock(LockName name) { all_locks().erase(name); }

LockUse busiest_lock() { return busiest; }

Sync& sync_at(Address address) { return all_syncs()[address]; }

const Sync* sync_if_any_at(Address address) {
  const auto found = all_syncs().find(address);
  return found == all_syncs().end() ? nullptr : &found->second;
}

void forget_free_locks() {
  all_syncs().clear();
  busiest = {};
  std::erase_if(all_locks(), [](const auto& named) { return !named.second.holder; });
}

}  // namespace gpulab::emulator
