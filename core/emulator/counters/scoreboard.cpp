#include "emulator/counters/scoreboard.hpp"

namespace gpulab::emulator {
namespace {

// An exact division tests whether it must take a slower way.
bool has_branch(Opcode opcode) {
  using enum Opcode;
  return opcode == branch || opcode == float_divide || opcode == double_divide ||
         opcode == wide_divide;
}

}  // namespace

void Scoreboard::run(InstructionIndex block, std::span<const AccessTime> accesses) {
  bool store_is_shared = false;
  for (InstructionIndex index = block + 1; index < code_->end_of_block(block); ++index) {
    const Instruction& instruction = (*code_)[index];
    const Opcode opcode = instruction.opcode;
    const auto& [first, second, third] = instruction.operands;
    Chain start = longer_of(ready_[first], longer_of(ready_[second], ready_[third]));
    if (opcode == Opcode::move || opcode == Opcode::atomic_result) {
      if (instruction.result != no_register) ready_[instruction.result] = start;
      continue;
    }
    const Cost& cost = cost_of(opcode);
    Chain latency{.cycles = cost.latency};
    issued_.cycles += cost.instructions;
    start = longer_of(start, opcode == Opcode::await_copies ? copies_landed_ : earliest_);
    for (; !accesses.empty() && accesses[0].instruction == index; accesses = accesses.subspan(1)) {
      const AccessTime& access = accesses[0];
      if (access.is_shared || !has_restrict_)
        start = longer_of(start, last_store(access.is_shared));
      if (opcode == Opcode::store || opcode == Opcode::volatile_store)
        store_is_shared = access.is_shared;
      issued_.cycles += access.issue_cycles;
      latency = longer_of(latency, access.latency);
    }
    latest_start_ = longer_of(latest_start_, start);
    if (instruction.result != no_register) ready_[instruction.result] = start + latency;
    if (opcode == Opcode::stored) last_store(store_is_shared) = start;
    if (opcode == Opcode::async_copy) copies_landed_ = longer_of(copies_landed_, start + latency);
    if (has_branch(opcode) || opcode == Opcode::await_copies)
      earliest_ = longer_of(earliest_, start + latency);
  }
}

Chain Scoreboard::catch_up() {
  wait_until(longer_of(issued_, latest_start_));
  return earliest_;
}

void Scoreboard::wait_until(const Chain& time) { issued_ = earliest_ = longer_of(earliest_, time); }

}  // namespace gpulab::emulator
