#include "emulator/rewrite/assembly.hpp"

#include "base/text.hpp"

namespace gpulab {
namespace {

// By the instruction without its spaces. %0 and %1 are its operands.
const std::map<std::string, std::string>& known_instructions() {
  static const std::map<std::string, std::string> known = {
      {"mov.u32%0,%laneid;", "%0 = ::gpulab_emulator::lane_id()"},
      {"mov.u32%0,%lanemask_lt;", "%0 = (1U << ::gpulab_emulator::lane_id()) - 1"},
      {"mov.u32%0,%lanemask_le;", "%0 = (2U << ::gpulab_emulator::lane_id()) - 1"},
      {"mov.u32%0,%smid;", "%0 = blockIdx.x % 4"},
      {"mov.u32%0,%clock;", "%0 = clock64()"},
      {"mov.u64%0,%clock64;", "%0 = clock64()"},
      {"bfind.u32%0,%1;", "%0 = 31 - __clz(%1)"},
      {"cvt.rni.sat.u8.f32%0,%1;", "%0 = __float2int_rn(fminf(fmaxf(%1, 0), 255))"},
      {"trap;", "__trap()"}};
  return known;
}

}  // namespace

void rewrite_assembly(const Tokens& tokens, std::size_t keyword, Edits& edits) {
  const std::size_t open = keyword + (tokens[keyword + 1] == "(" ? 1 : 2);
  if (tokens[open] != "(") return;
  std::string instruction;
  std::size_t t = open + 1;
  for (; tokens[t].text.starts_with('"'); ++t) instruction += tokens[t].text;
  for (const char* filler : {"\"", " ", "\\n", "\\t"})
    instruction = replace_all(instruction, filler, "");
  if (instruction.empty()) return;  // it only holds the compiler back

  const auto known = known_instructions().find(replace_all(instruction, "%%", "%"));
  const bool is_known = known != known_instructions().end();
  std::string code = is_known ? known->second : R"(::gpulab_emulator::lacks("inline PTX"))";
  for (int operand = 0; t < tokens.partner(open); t = tokens.after(t)) {
    if (tokens[t] == "(")
      code = replace_all(code, fmt::format("%{}", operand++), tokens.spelled(t, tokens.after(t)));
  }
  edits.erase(keyword, tokens.after(open));
  edits.replace(keyword, code);
}

}  // namespace gpulab
