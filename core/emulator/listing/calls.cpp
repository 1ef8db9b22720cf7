#include "emulator/listing/calls.hpp"

#include <map>

#include "base/text.hpp"

namespace gpulab {
namespace {

using emulator::Opcode;
using CallTable = std::map<std::string, KnownCall, std::less<>>;

void add_hooks(CallTable& calls) {
  calls["__sanitizer_cov_trace_pc"] = {.opcode = Opcode::basic_block, .hook = "gpulab_count_entry"};
  calls["__tsan_read_range"] = {.opcode = Opcode::load, .hook = "gpulab_count_range"};
  calls["__tsan_write_range"] = {.opcode = Opcode::store, .hook = "gpulab_count_range"};
  for (const int bytes : {1, 2, 4, 8, 16}) {
    const auto add = [&](const char* name, Opcode opcode, const char* hook) {
      calls[fmt::format("__tsan_{}{}", name, bytes)] = {
          .opcode = opcode, .bytes = static_cast<std::uint8_t>(bytes), .hook = hook};
    };
    add("read", Opcode::load, "gpulab_count_access");
    add("write", Opcode::store, "gpulab_count_access");
    add("volatile_read", Opcode::volatile_load, "gpulab_count_volatile");
    add("volatile_write", Opcode::volatile_store, "gpulab_count_volatile");
  }
}

CallTable call_table() {
  CallTable calls;
  add_hooks(calls);
  const auto add = [&](Opcode opcode, const char* names) {
    for (const std::string& name : split(names, " ")) calls[name] = {.opcode = opcode};
  };
  const auto add_maths = [&](Opcode for_floats, Opcode for_doubles, const char* names) {
    for (const std::string& name : split(names, " ")) {
      calls[name + 'f'] = {.opcode = for_floats};
      calls[name] = {.opcode = for_doubles};
    }
  };
  add_maths(Opcode::float_compare, Opcode::double_compare, "fmin fmax copysign");
  add_maths(Opcode::float_fma, Opcode::double_fma, "fma");
  add_maths(Opcode::convert, Opcode::convert,
            "floor ceil trunc round rint nearbyint lrint lround llrint llround");
  add_maths(Opcode::float_divide, Opcode::double_divide, "sqrt hypot scalbn ldexp frexp modf");
  add_maths(Opcode::float_exp, Opcode::double_function, "exp exp2 exp10");
  add_maths(Opcode::float_function, Opcode::double_function,
            "log log2 log10 log1p expm1 sin cos tan sincos asin acos atan atan2 sinh cosh asinh "
            "acosh tanh atanh erf erfc cbrt fmod remainder");
  add_maths(Opcode::float_pow, Opcode::double_pow, "pow tgamma lgamma");
  // The rest are in gpulab/emulator.
  add(Opcode::float_quick,
      "gpulab_rsqrtf gpulab_expf gpulab_exp10f gpulab_logf gpulab_log2f gpulab_log10f gpulab_powf "
      "gpulab_sinf gpulab_cosf gpulab_tanf __fdividef");
  add(Opcode::integer, "widen narrow __brev __byte_perm fence warp_collective");
  add(Opcode::shuffle,
      "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync reduce_lanes exchange");
  add(Opcode::convert, "__popcountdi2");
  add(Opcode::barrier, "barrier grid_barrier");
  add(Opcode::atomic, "announce_atomic");
  add(Opcode::atomic_result, "perform_atomic");
  add(Opcode::async_copy, "copy_async");
  add(Opcode::await_copies, "await_copies");
  add(Opcode::fragment, "move_fragment");
  add(Opcode::matrix_product, "multiply");
  add(Opcode::texture, "sample_texture");
  return calls;
}

// As the source has it. The notes of a call read "0 expf S1 A8".
std::string_view name_in(std::string_view notes) {
  constexpr std::string_view built_in = "__builtin_";
  notes.remove_prefix(notes.find(' ') + 1);
  if (notes.starts_with(built_in)) notes.remove_prefix(built_in.size());
  return notes.substr(0, notes.find_first_of(" <."));
}

}  // namespace

std::optional<KnownCall> known_call(const Rtl& insn) {
  static const CallTable calls = call_table();
  const Rtl* call = insn.code == "call_insn" ? insn.find("call") : nullptr;
  const Rtl* symbol = call ? call->find("symbol_ref") : nullptr;
  const auto found = symbol ? calls.find(name_in((*call)[0].notes)) : calls.end();
  if (found == calls.end()) return std::nullopt;
  const bool is_authors = symbol->word.starts_with("_Z") && !mentions(symbol->word, "gpulab_") &&
                          !found->first.starts_with("__");
  if (is_authors) return std::nullopt;
  KnownCall known = found->second;
  known.symbol = symbol->word;
  return known;
}

}  // namespace gpulab
