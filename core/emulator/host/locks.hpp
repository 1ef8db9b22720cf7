// Critical sections, OpenMP's locks and mutexes. Each is known by its address, and has no state
// there.
#pragma once

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

struct LockName {
  Address address = 0;
  std::uint64_t contention_group = 0;

  auto operator<=>(const LockName&) const = default;
};

enum class Nesting : bool { refused, allowed };

void take_lock(LockName name, Nesting nesting, Site site);
// How often the thread holds it now, or 0 if it could not be had.
int try_lock(LockName name, Nesting nesting);
void give_up_lock(LockName name);
void destroy_lock(LockName name);

struct LockUse {
  Site site = 0;
  std::int64_t accesses = 0;  // that were checked while it was held
};

// In this call.
LockUse busiest_lock();

// What an atomic variable, or anything else that threads meet at, passes from one to another.
Sync& sync_at(Address address);
const Sync* sync_if_any_at(Address address);
// Between calls.
void forget_free_locks();

}  // namespace gpulab::emulator
