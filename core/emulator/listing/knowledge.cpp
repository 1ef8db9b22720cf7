#include "emulator/listing/knowledge.hpp"

#include <bit>

namespace gpulab {
namespace {

using emulator::Knowledge;

int zero_bits_of(const Rtl& value, int first, int second) {
  const std::string_view code = value.code;
  const bool has_constant = value[1].code == "const_int";
  if (code == "plus" || code == "minus" || code == "ior") return std::min(first, second);
  if (code == "ashift") return first + (has_constant ? value[1].number() : 0);
  if (code == "mult" || code == "and") {
    const int other =
        has_constant ? std::countr_zero(static_cast<unsigned>(value[1].number())) : second;
    return code == "mult" ? first + other : std::max(first, other);
  }
  const bool keeps_bits =
      code == "zero_extend" || code == "sign_extend" || code == "subreg" || code == "neg";
  return keeps_bits ? first : 0;
}

}  // namespace

Knowledge knowledge_of(const Rtl& value, const KnowledgeOfPlace& of_place) {
  if (const std::optional<Knowledge> known = of_place(value)) return *known;
  if (value.operands.empty() || value.code == "const" || value.code == "unspec") return {};
  const Knowledge first = knowledge_of(value[0], of_place),
                  second = knowledge_of(value[1], of_place);
  const int zero_bits = zero_bits_of(value, first.zero_bits, second.zero_bits);
  return {.zero_bits =
              static_cast<std::uint16_t>(std::clamp<int>(zero_bits, 0, Knowledge::most_zero_bits)),
          .is_data = first.is_data || second.is_data,
          .is_on_stack = value.code == "plus" && (first.is_on_stack || second.is_on_stack)};
}

}  // namespace gpulab
