// A thread of the running block, and what it waits for.
#pragma once

#include <gpulab/emulator/parts/engine.h>

#include "emulator/machine/address.hpp"

namespace gpulab::emulator {

using gpulab_emulator::Collective;

struct Thread {
  enum class State : std::uint8_t { fresh, ready, at_barrier, at_collective, done };

  bool can_run() const { return state <= State::ready; }

  State state = State::fresh;
  bool returned = false;  // it left its kernel by `return`, and not at the closing brace
  Collective collective = Collective::sync;
  std::uint8_t source_lane = 0;  // of a shuffle
  uint3 index = {};
  Site site = 0;  // of its barrier or collective
  unsigned mask = 0;
  std::uint64_t value = 0;  // what it brings to a collective, and then what it gets
  void* context = nullptr;
  Address stack = 0;
};

}  // namespace gpulab::emulator
