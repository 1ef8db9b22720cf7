// The CPU has few registers, and saves them all around each hook. A GPU does neither, so moves and
// slots of the stack cost nothing here. They are kept, since they tell what depends on what.
#include "emulator/listing/translate.hpp"

#include "base/text.hpp"
#include "emulator/listing/knowledge.hpp"

namespace gpulab {
namespace {

using emulator::Opcode;

constexpr emulator::Register first_of_cpu = 2, first_argument = first_of_cpu + 5, first_slot = 128,
                             most_slots = 8000;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return has(words, word);
}

bool is_stack_pointer(const Rtl& value) { return value.code == "reg" && value.word == "7"; }
bool is_constant_memory(const Rtl& memory) { return mentions(memory.flags, "/u"); }

bool adds_constant(const Rtl& value) {
  return value.code == "plus" && is_among(value[0].code, {"reg", "mem"}) &&
         value[1].code == "const_int";
}

bool is_product(const Rtl& value) { return is_among(value.code, {"mult", "ashift"}); }

Opcode real_opcode(std::string_view code, bool is_double) {
  if (is_among(code, {"plus", "minus", "mult"}))
    return is_double ? Opcode::double_add : Opcode::float_add;
  if (code == "fma") return is_double ? Opcode::double_fma : Opcode::float_fma;
  if (is_among(code, {"div", "sqrt"}))
    return is_double ? Opcode::double_divide : Opcode::float_divide;
  if (is_among(code, {"float_extend", "float_truncate", "unspec"}))  // the last is as for floorf
    return Opcode::convert;
  return is_double ? Opcode::double_compare : Opcode::float_compare;
}

Opcode opcode_of(const Rtl& value) {
  if (is_among(value.code, {"zero_extend", "sign_extend", "subreg"})) return opcode_of(value[0]);
  if (value.operands.empty() || is_among(value.code, {"mem", "const"})) return Opcode::move;
  // Masks on vectors are how the CPU negates a float, which a GPU does on the way.
  if (value.mode.starts_with('V')) return Opcode::move;
  if (is_among(value.code, {"fix", "unsigned_fix"})) return Opcode::convert;
  if (is_among(value.mode, {"SF", "DF"})) return real_opcode(value.code, value.mode == "DF");
  if (is_among(value.code, {"div", "udiv", "mod", "umod"}))
    return value.mode == "DI" ? Opcode::wide_divide : Opcode::integer_divide;
  // The high half of a product is how a compiler divides by a constant.
  if (value.mode == "TI" || (value.mode == "DI" && value.code.ends_with("mul_highpart")))
    return Opcode::wide_divide_by_constant;
  if (value.mode == "DI" && value.code == "mult" && value[1].code != "const_int")
    return Opcode::wide_product;
  // Sums of 64 bits are mostly addresses, which a GPU's loads add up by themselves.
  if (value.mode == "DI" &&
      is_among(value.code, {"lshiftrt", "ashiftrt", "and", "ior", "xor", "rotate", "if_then_else"}))
    return Opcode::wide_integer;
  return is_stack_pointer(value[0]) ? Opcode::move : Opcode::integer;
}

}  // namespace

void Translator::add(const Rtl& insn, std::size_t line) {
  line_ = line;
  if (const auto call = known_call(insn)) return add_call(insn, *call);
  const Rtl* set = insn[0].find("set");
  if (insn.code == "call_insn") known_.erase(first_of_cpu);  // such as where shared memory starts
  if (blocks_.empty() || insn.code == "call_insn" || !set) return;
  if (insn.code != "jump_insn") return add_assignment(*set);
  Registers condition;
  gather_operands((*set)[1], condition);
  if (!condition.empty()) emit(Opcode::branch, emulator::no_register, condition);
}

void Translator::add_call(const Rtl& insn, const KnownCall& call) {
  const auto start_block = [&] {
    blocks_.emplace_back();
    products_.clear();
    open_load_ = open_store_ = std::nullopt;
    emit(Opcode::basic_block, emulator::no_register, {});
  };
  if (call.opcode == Opcode::basic_block) return start_block();
  if (blocks_.empty()) return;

  // They follow as a list, each in a `use`, which is nested to the right.
  Registers arguments;
  for (const Rtl* list = &insn.operands.back(); !list->operands.empty(); list = &(*list)[1]) {
    if ((*list)[0].code == "use") gather_operands((*list)[0], arguments);
  }
  const Rtl* set = insn[0].find("set");
  Register result =
      set ? register_of((*set)[0]).value_or(emulator::no_register) : emulator::no_register;
  const bool loads = call.opcode == Opcode::load || call.opcode == Opcode::volatile_load;
  if (loads || call.opcode == Opcode::atomic) result = emulator::loaded_value;
  if (call.opcode == Opcode::atomic_result) arguments = {emulator::loaded_value};
  // GCC has joined a sine and a cosine, which nvcc leaves apart.
  if (call.symbol.starts_with("sincos")) emit(call.opcode, result, arguments);
  emulator::Instruction& instruction = emit(call.opcode, result, arguments);
  instruction.bytes = call.bytes;
  instruction.address = known_[first_argument];
  known_[result] = {.zero_bits = 0, .is_data = true};
  if (call.hook) (loads ? open_load_ : open_store_) = blocks_.back().size() - 1;
  if (call.hook && !loads) open_load_.reset();
  if (call.opcode == Opcode::barrier) start_block();
}

void Translator::add_assignment(const Rtl& set) {
  const Rtl &target = set[0], &value = set[1];
  if (is_stack_pointer(target)) return;
  Registers operands;
  gather_operands(value, operands);
  Opcode opcode = opcode_of(value);
  const std::optional<Register> result = register_of(target);
  if (result) known_[*result] = knowledge_about(value);
  const bool is_increment = opcode == Opcode::integer && result && has(operands, *result) &&
                            value.code == "plus" && !value.find("mult") &&
                            !has(operands, emulator::loaded_value);
  const bool offsets_address = adds_constant(value) && value.mode == "DI" && !is_increment;
  if (offsets_address) opcode = Opcode::move;  // a GPU's loads and stores do that for nothing
  if (is_among(value.code, {"plus", "minus"})) fuse_product(operands, opcode);
  const auto carried = opcode == Opcode::move && operands.size() == 1 ? products_.find(operands[0])
                                                                      : products_.end();
  const std::optional<std::size_t> product =
      carried != products_.end() ? std::optional(carried->second) : std::nullopt;

  emit(opcode, result.value_or(emulator::no_register), operands);
  blocks_.back().back().may_run_loop = is_increment || value.code == "compare";
  blocks_.back().back().counts = is_increment && adds_constant(value);
  if (result && (product || is_product(value)))
    products_[*result] = product.value_or(blocks_.back().size() - 1);
  if (result) return;
  if (is_local(target)) emit(Opcode::local_store, emulator::no_register, operands);
  if (is_local(target) || !open_store_) return;
  note_alignment(target, open_store_);
  emit(Opcode::stored, emulator::no_register, operands);
}

// A GPU multiplies and adds in one instruction, integers too.
void Translator::fuse_product(const Registers& operands, Opcode sum) {
  for (const Register operand : operands) {
    const auto product = products_.find(operand);
    if (product == products_.end()) continue;
    Opcode& opcode = blocks_.back()[product->second].instruction.opcode;
    if (opcode != sum) continue;
    if (sum == Opcode::integer) opcode = Opcode::move;
    if (sum == Opcode::float_add) opcode = Opcode::float_product;
    if (sum == Opcode::double_add) opcode = Opcode::double_product;
    return;
  }
}

emulator::Instruction& Translator::emit(Opcode opcode, Register result, const Registers& operands) {
  products_.erase(result);
  emulator::Instruction instruction{.result = result, .opcode = opcode};
  std::copy_n(operands.begin(), std::min(operands.size(), instruction.operands.size()),
              instruction.operands.begin());
  blocks_.back().push_back({.instruction = instruction, .line = line_});
  return blocks_.back().back().instruction;
}

std::optional<emulator::Register> Translator::register_of(const Rtl& place) {
  if (place.code == "reg") return static_cast<Register>(first_of_cpu + place.number());
  if (is_among(place.code, {"subreg", "strict_low_part"})) return register_of(place[0]);
  const Rtl& address = place[0];
  const bool is_slot =
      place.code == "mem" && (is_stack_pointer(address) || mentions(place.notes, "%sfp") ||
                              (adds_constant(address) && is_stack_pointer(address[0])));
  if (!is_slot) return std::nullopt;
  const auto next = static_cast<Register>(first_slot + slots_.size() % most_slots);
  return slots_.try_emplace(address[1].word, next).first->second;
}

void Translator::gather_operands(const Rtl& value, Registers& operands) {
  if (is_stack_pointer(value)) return;
  if (const auto held = register_of(value)) return add_once(operands, *held);
  if (value.code != "mem") {
    for (const Rtl& operand : value.operands) gather_operands(operand, operands);
  } else if (is_local(value)) {
    Registers index;
    gather_operands(value[0], index);
    emit(Opcode::local_load, emulator::loaded_value, index);
    add_once(operands, emulator::loaded_value);
  } else if (open_load_ && !is_constant_memory(value)) {
    note_alignment(value, open_load_);
    add_once(operands, emulator::loaded_value);
  }
}

emulator::Knowledge Translator::knowledge_about(const Rtl& value) {
  return knowledge_of(value, [&](const Rtl& place) -> std::optional<emulator::Knowledge> {
    if (is_stack_pointer(place)) return emulator::Knowledge{.is_on_stack = true};
    if (const auto held = register_of(place)) return known_[*held];
    if (place.code != "mem") return std::nullopt;
    if (place.mode == "DI") return emulator::Knowledge();  // most likely a pointer
    return emulator::Knowledge{.zero_bits = 0, .is_data = open_load_ && !is_constant_memory(place)};
  });
}

bool Translator::is_local(const Rtl& memory) {
  return memory.code == "mem" && knowledge_about(memory[0]).is_on_stack;
}

// The first that follows a hook is the one that it announced.
void Translator::note_alignment(const Rtl& memory, std::optional<std::size_t> access) {
  constexpr int widest_access = 16;
  const std::size_t at = memory.notes.find(" A", memory.notes.rfind(" S"));
  if (!access || at == std::string_view::npos) return;
  std::uint8_t& alignment = blocks_.back()[*access].instruction.alignment;
  const int bits = Rtl{.word = memory.notes.substr(at + 2)}.number();
  if (alignment == 0) alignment = static_cast<std::uint8_t>(std::min(bits / 8, widest_access));
}

}  // namespace gpulab
