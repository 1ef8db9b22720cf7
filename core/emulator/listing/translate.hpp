// From the CPU's instructions to what a GPU would need in their place.
#pragma once

#include <map>
#include <optional>

#include "emulator/listing/calls.hpp"
#include "emulator/listing/rtl.hpp"

namespace gpulab {

struct Translated {
  emulator::Instruction instruction;
  std::size_t line = 0;       // of the listing
  bool may_run_loop = false;  // it is an increment or a comparison
  bool counts = false;        // an increment by a constant
};

using BasicBlock = std::vector<Translated>;

// Takes one function's instructions in the order of its listing.
class Translator {
 public:
  void add(const Rtl& insn, std::size_t line);
  std::vector<BasicBlock>& blocks() { return blocks_; }

 private:
  using Register = emulator::Register;
  using Registers = std::vector<Register>;

  void add_call(const Rtl& insn, const KnownCall& call);
  void add_assignment(const Rtl& set);
  void fuse_product(const Registers& operands, emulator::Opcode sum);
  emulator::Instruction& emit(emulator::Opcode opcode, Register result, const Registers& operands);
  std::optional<Register> register_of(const Rtl& place);
  void gather_operands(const Rtl& value, Registers& operands);
  emulator::Knowledge knowledge_about(const Rtl& value);
  bool is_local(const Rtl& memory);
  void note_alignment(const Rtl& memory, std::optional<std::size_t> access);

  std::vector<BasicBlock> blocks_;
  std::size_t line_ = 0;
  std::map<std::string_view, Register> slots_;  // by their offsets in the stack
  // As of the instruction before, in the listing. That is seldom far from how it is reached.
  std::map<Register, emulator::Knowledge> known_;
  // The rest are indices into the newest block.
  std::map<Register, std::size_t> products_;  // multiplies whose result is there
  std::optional<std::size_t> open_load_, open_store_;
};

}  // namespace gpulab
