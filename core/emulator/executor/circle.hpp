// Proves that a thread's loop is endless. A thread that runs alone does what its registers, its
// stack and the memory tell it to. If all three come back to an earlier state, so will all that
// followed.
#pragma once

#include <unordered_set>

#include "emulator/machine/machine.hpp"

namespace gpulab::emulator {

// From the caller's frame up to `top`.
std::size_t hash_of_stack(Address top);

class CircleWatch {
 public:
  explicit CircleWatch(VirtualMachine& machine) : machine_(&machine) {}

  // `turn` changes whenever anything but the thread's own code has had a say.
  bool has_come_round(std::uint64_t turn, std::size_t stack);

 private:
  struct Suspect {
    std::size_t stack = 0, memory = 0;
  };
  std::optional<std::size_t> hash_of_memory();

  VirtualMachine* machine_;
  std::uint64_t turn_ = 0;
  std::unordered_set<std::size_t> stacks_;
  std::optional<Suspect> suspect_;
  int looks_left_ = 8;  // at the memory, which is costly, and where a loop may keep its count
};

}  // namespace gpulab::emulator
