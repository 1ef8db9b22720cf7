// Stacks for a block's threads, and the switch from one to another.
#pragma once

#include <memory>
#include <vector>

#include "emulator/machine/address.hpp"

namespace gpulab::emulator {

// A GPU thread may have 512 KiB. An odd number of pages spreads the stacks over all sets of the
// TLB.
inline constexpr std::size_t thread_stack_bytes = 145 * page_bytes;

// Where a sleeping fiber's registers are, on its stack.
using Context = void*;

// Saves the running code in `*from`, and goes on with `to`. Boost.Context would do, but it also
// switches the floating-point modes, and ends in a jump that spoils the prediction of returns. A
// tiled kernel switches after every few dozen instructions.
extern "C" void gpulab_switch_fiber(Context* from, Context to);

// Its registers, and the frames just above them.
inline void prefetch_fiber(Context context) {
  for (const int line : {0, 64, 128, 192}) __builtin_prefetch(bytes_at(address_of(context) + line));
}

// A context that starts in `entry`, which must never return.
Context new_fiber(Address stack, void (*entry)());

// Enough for one block. They are kept from launch to launch, since new pages are slow.
class Stacks {
 public:
  // Returns it to the pool.
  struct Return {
    void operator()(Stacks* stacks) const;
  };
  using Lease = std::unique_ptr<Stacks, Return>;

  // Null if there is no address space left.
  static Lease lease();

  Address take();
  void give_back(Address stack) { free_.push_back(stack); }
  // Fibers that were left asleep are simply forgotten.
  void take_all_back();

 private:
  explicit Stacks(Address area) : area_(area) {}

  Address area_;
  std::size_t guarded_ = 0;
  std::vector<Address> free_;
};

}  // namespace gpulab::emulator
