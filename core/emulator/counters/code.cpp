#include "emulator/counters/code.hpp"

namespace gpulab::emulator {
namespace {

// Those of the maths functions are what Nsight Compute counts in a loop of each on Hopper. A
// function of any length is one flop, as in the counts of textbooks.
constexpr Cost measured_cost(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
    case loop_step: return {.instructions = 0.2F};
    case branch: return {.instructions = 0.5F, .latency = 8};  // many become predicates
    case integer: return {.instructions = 1, .latency = 4};
    case integer_divide: return {.instructions = 17, .specials = 1, .latency = 80};
    case wide_integer: return {.instructions = 2, .latency = 8};
    case wide_product: return {.instructions = 4, .latency = 12};
    case wide_divide_by_constant: return {.instructions = 16, .latency = 40};
    // It takes about 25 if both numbers turn out to fit 32 bits, and 100 if not.
    case wide_divide: return {.instructions = 64, .specials = 2, .latency = 250};
    case convert: return {.instructions = 1, .specials = 1, .latency = 16};
    case float_add: return {.instructions = 1, .floats = 1, .flops = 1, .latency = 4};
    case float_product:
    case double_product: return {.flops = 1};
    case float_fma: return {.instructions = 1, .floats = 1, .flops = 2, .latency = 4};
    case float_compare: return {.instructions = 1, .latency = 4};
    case float_divide:
      return {.instructions = 11, .floats = 5, .specials = 1, .flops = 1, .latency = 56};
    case float_quick:
      return {.instructions = 4, .floats = 3, .specials = 1, .flops = 1, .latency = 28};
    case float_exp:
      return {.instructions = 9, .floats = 7, .specials = 1, .flops = 1, .latency = 48};
    case float_function:
      return {.instructions = 28, .floats = 22, .specials = 1, .flops = 1, .latency = 100};
    case float_pow:
      return {.instructions = 78, .floats = 60, .specials = 3, .flops = 1, .latency = 250};
    case double_add: return {.instructions = 1, .doubles = 1, .flops = 1, .latency = 8};
    case double_fma: return {.instructions = 1, .doubles = 1, .flops = 2, .latency = 8};
    case double_compare: return {.instructions = 1, .doubles = 1, .latency = 8};
    case double_divide:
      return {.instructions = 19, .doubles = 9, .specials = 1, .flops = 1, .latency = 120};
    case double_function:
      return {.instructions = 45, .doubles = 22, .specials = 1, .flops = 1, .latency = 240};
    case double_pow:
      return {.instructions = 190, .doubles = 95, .specials = 3, .flops = 1, .latency = 800};
    case local_load: return {.instructions = 1, .latency = 33};
    case local_store: return {.instructions = 1};
    case shuffle: return {.instructions = 1, .latency = 24};
    case barrier:
    case await_copies: return {.instructions = 1};
    default: return {};
  }
}

constexpr auto costs = [] {
  std::array<Cost, 1 << 8 * sizeof(Opcode)> all;
  for (std::size_t opcode = 0; opcode < all.size(); ++opcode)
    all[opcode] = measured_cost(static_cast<Opcode>(opcode));
  return all;
}();

}  // namespace

Code::Code(const Image& image)
    : module_(image.span().start),
      table_(reinterpret_cast<const Instruction*>(bytes_at(image.instructions().start)),
             image.instructions().bytes / sizeof(Instruction)),
      block_ends_(table_.size()),
      loop_ends_(table_.size()) {
  std::vector<InstructionIndex> blocks;
  for (InstructionIndex index = 0; index < table_.size(); ++index) {
    const Instruction& instruction = table_[index];
    const bool starts_block = instruction.opcode == Opcode::basic_block;
    if (starts_block) blocks.push_back(index);
    block_ends_[blocks.back()] = index + 1;
    registers_ = std::max<std::size_t>(
        {registers_, instruction.result + 1U, std::ranges::max(instruction.operands) + 1U});
    const Site site = site_of(index);
    if (site >= by_site_.size()) by_site_.resize(site + 1, no_instruction);
    if (starts_block || by_site_[site] == no_instruction) by_site_[site] = index;
  }
  for (std::size_t b = 0; b < blocks.size(); ++b)
    loop_ends_[blocks[b]] = blocks.at(b + table_[blocks[b]].rest_of_loop);
}

Site Code::site_of(InstructionIndex index) const {
  const Instruction& instruction = table_[index];
  return static_cast<Site>(address_of(&instruction) - module_) +
         static_cast<Site>(instruction.place);
}

const Cost& cost_of(Opcode opcode) { return costs[static_cast<std::size_t>(opcode)]; }

Counts counts_of(Opcode opcode, double warps, double lanes) {
  const Cost& cost = cost_of(opcode);
  Counts counts;
  counts[Counter::instructions] = cost.instructions * warps;
  counts[Counter::lane_instructions] = cost.instructions * lanes;
  counts[Counter::float_instructions] = cost.floats * warps;
  counts[Counter::double_instructions] = cost.doubles * warps;
  counts[Counter::special_instructions] = cost.specials * warps;
  counts[Counter::flops] = cost.flops * lanes;
  if (opcode >= Opcode::double_add) counts[Counter::double_flops] = cost.flops * lanes;
  if (opcode == Opcode::local_load) counts[Counter::local_loads] = warps;
  if (opcode == Opcode::local_store) counts[Counter::local_stores] = warps;
  if (opcode == Opcode::barrier) counts[Counter::barriers] = warps;
  if (opcode == Opcode::shuffle) counts[Counter::shared_cycles] = warps;  // it shares their wires
  return counts;
}

}  // namespace gpulab::emulator
