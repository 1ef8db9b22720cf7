// One warp's load, store or atomic, and the sectors and banks that it touches.
#pragma once

#include <gpulab/emulator/parts/engine.h>

#include <bit>
#include <boost/container/static_vector.hpp>

#include "emulator/counters/code.hpp"
#include "emulator/machine/machine.hpp"

namespace gpulab::emulator {

using gpulab_emulator::AtomicUpdate;

inline constexpr std::size_t cache_line_bytes = 128, widest_access = 16;

using Lanes = std::uint32_t;  // a bit for each

template <class Visit>
void for_each_lane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

struct WarpRequest {
  InstructionIndex instruction = no_instruction;
  Opcode opcode = Opcode::load;
  AtomicUpdate update = AtomicUpdate::integer;
  Space space = Space::device;
  Address buffer = 0;  // its start
  bool is_managed = false;
  std::size_t bytes = 0, alignment = 0;
  Knowledge known = {};  // of its addresses
  Lanes lanes = 0;
  std::array<Address, lanes_in_a_warp> addresses = {};
  // An earlier request of the same stretch of code, which the compiler lets do this one's work.
  std::optional<std::size_t> merged_into = {};

  Address first_address() const {
    return addresses[static_cast<std::size_t>(std::countr_zero(lanes))];
  }
  bool stores() const { return opcode == Opcode::store || opcode == Opcode::volatile_store; }
};

using Units = boost::container::static_vector<Address, lanes_in_a_warp>;

// The number of the unit that each of those lanes is in, in order. `unit_bytes` is a power of two.
Units units_by_lane(const WarpRequest& request, Lanes lanes, std::size_t unit_bytes);
// The same, with each unit once.
Units units_of(const WarpRequest& request, Lanes lanes, std::size_t unit_bytes);

struct Wavefronts {
  int needed = 0, ideal = 0;
};

// The L1 cache has banks just as shared memory has.
Wavefronts wavefronts_of(const WarpRequest& request);

}  // namespace gpulab::emulator
