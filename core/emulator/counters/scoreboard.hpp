// How long one warp would take with a multiprocessor to itself.
//
// An instruction starts when its operands are ready, since the compiler moves loads up past all
// that does not need them. It moves none past a branch that is not yet decided, a store that may be
// to the same place, a barrier, or the end of a loop's round.
#pragma once

#include "emulator/counters/code.hpp"
#include "evidence/events/tally.hpp"

namespace gpulab::emulator {

using evidence::Chain;

inline Chain operator+(const Chain& a, const Chain& b) {
  return {.cycles = a.cycles + b.cycles, .trips = a.trips + b.trips};
}
inline Chain operator*(const Chain& chain, double times) {
  return {.cycles = chain.cycles * times, .trips = chain.trips * times};
}
inline Chain longer_of(const Chain& a, const Chain& b) {
  constexpr double usual_trip = 500;  // cycles
  return a.cycles + usual_trip * a.trips >= b.cycles + usual_trip * b.trips ? a : b;
}

// What the counters have found an access to take.
struct AccessTime {
  InstructionIndex instruction = no_instruction;
  bool is_shared = false;
  double issue_cycles = 0;
  Chain latency = {};
};

class Scoreboard {
 public:
  Scoreboard(const Code& code, bool has_restrict)
      : code_(&code), has_restrict_(has_restrict), ready_(code.registers()) {}

  // `accesses` are in the order of the block's instructions.
  void run(InstructionIndex block, std::span<const AccessTime> accesses);
  // All that has been run must start before anything that follows. Returns that time.
  Chain catch_up();
  void wait_until(const Chain& time);

 private:
  Chain& last_store(bool is_shared) { return last_stores_[is_shared ? 1 : 0]; }

  const Code* code_;
  bool has_restrict_;
  std::vector<Chain> ready_;  // by register
  Chain earliest_ = {}, latest_start_ = {}, copies_landed_ = {};
  Chain issued_ = {};  // when it would be done if nothing waited
  std::array<Chain, 2> last_stores_ = {};
};

}  // namespace gpulab::emulator
