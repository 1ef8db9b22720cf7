// The table of instructions that a counted copy carries.
#pragma once

#include <span>

#include "emulator/listing/instruction.hpp"
#include "emulator/machine/image.hpp"
#include "evidence/counts.hpp"

namespace gpulab::emulator {

// An instruction's place in the table. A basic block has that of its first.
using InstructionIndex = std::uint32_t;
inline constexpr InstructionIndex no_instruction = UINT32_MAX;

class Code {
 public:
  explicit Code(const Image& image);

  const Instruction& operator[](InstructionIndex index) const { return table_[index]; }
  Site site_of(InstructionIndex index) const;
  // Of a call to the emulator. After a barrier, that is the basic block which follows it.
  InstructionIndex at(Site site) const {
    return site < by_site_.size() ? by_site_[site] : no_instruction;
  }
  InstructionIndex end_of_block(InstructionIndex block) const { return block_ends_[block]; }
  // The last block of its innermost loop.
  InstructionIndex end_of_loop(InstructionIndex block) const { return loop_ends_[block]; }
  std::size_t registers() const { return registers_; }

 private:
  Address module_;
  std::span<const Instruction> table_;
  std::vector<InstructionIndex> by_site_, block_ends_, loop_ends_;
  std::size_t registers_ = loaded_value + 1;
};

// What one warp's instruction comes to on a GPU. For an access that depends on its addresses.
struct Cost {
  float instructions = 0;
  float floats = 0, doubles = 0, specials = 0;  // among those
  float flops = 0;                              // for each lane
  float latency = 0;                            // in cycles, until its result can be used
};

const Cost& cost_of(Opcode opcode);
// `warps` have run it, with that many lanes between them.
Counts counts_of(Opcode opcode, double warps, double lanes);

}  // namespace gpulab::emulator
