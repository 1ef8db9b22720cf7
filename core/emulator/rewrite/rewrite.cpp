#include "emulator/rewrite/rewrite.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "emulator/rewrite/assembly.hpp"
#include "emulator/rewrite/local_arrays.hpp"
#include "emulator/rewrite/sides.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_name_tokens = 200, max_shape_tokens = 2000;

class Rewriter {
 public:
  Rewriter(std::string_view text, std::string_view precompiled, Hooks hooks)
      : tokens_(text, precompiled), edits_(text, tokens_), hooks_(hooks) {
    for (std::size_t t = 0; t < tokens_.size(); ++t) lacks_block_index_ &= tokens_[t] != "blockIdx";
  }

  Rewritten run() {
    const std::vector<Declaration> declarations = outline(tokens_);
    errors_ = errors_of_sides(tokens_, declarations);
    for (const auto& d : declarations) {
      if (d.kernel) rewrite_kernel(d);
      if (d.kernel) kernels_.insert(d.function);
      if (d.body && !d.on_gpu()) keep_destructor_apart(d);
      if (d.body && d.device) flatten(d);
      dynamic_arrays_.clear();
      if (d.function.empty()) place_variable(d);
      for (std::size_t t = d.begin; t < d.end; ++t) {
        if (tokens_[t].is_one_of({"asm", "__asm__", "__asm"}) && d.on_gpu() && d.body)
          rewrite_assembly(tokens_, t, edits_);
        // The host binds a texture reference, and the other copy's would stay unbound.
        if (tokens_[t] == "texture" && tokens_[t + 1] == "<") can_have_unchecked_copy_ = false;
        if (tokens_[t] == "__shared__") rewrite_shared(t, d.body.has_value());
        if (tokens_[t] == "static" && d.on_gpu() && d.body && t > *d.body) place_static(t);
      }
    }
    for (std::size_t t = 0; t < tokens_.size(); ++t) {
      drop_qualifier(t);
      if (kernels_.contains(tokens_[t].text)) keep_kernel_known(t);
      if (opens_launch(tokens_, t)) t = rewrite_launch(t);
    }
    const std::string unchecked = can_have_unchecked_copy_ ? unchecked_copy(declarations) : "";
    if (hooks_ == Hooks::counting)
      return {.checked = counted_copy(), .unchecked = unchecked, .errors = errors_};
    for (const auto& d : declarations) {
      if (d.on_gpu() && d.body) watch_local_arrays(tokens_, d, edits_);
    }
    return {.checked = edits_.applied(), .unchecked = unchecked, .errors = errors_};
  }

 private:
  // The compiler drops all that its kernels do not reach, which `main` would prevent.
  std::string unchecked_copy(const std::vector<Declaration>& declarations) const {
    Edits edits = edits_;
    for (const auto& d : declarations) {
      for (std::size_t t = d.begin; d.function == "main" && t < d.body.value_or(d.end); ++t) {
        if (tokens_[t] == "main") edits.replace(t, "gpulab_main");
      }
    }
    const std::string text = replace_all(edits.applied(), "__thread const uint3 threadIdx;",
                                         "__thread uint3 threadIdx;");
    return replace_all(text, "constexpr bool is_checked = true;",
                       "constexpr bool is_checked = false;");
  }

  std::string counted_copy() const {
    return replace_all(replace_all(edits_.applied(), "gpulab_intrinsic", "noipa, flatten"),
                       "constexpr bool is_counted = false;", "constexpr bool is_counted = true;");
  }

  void drop_qualifier(std::size_t t) {
    const bool is_qualifier = tokens_[t].is_one_of({"__global__", "__device__", "__host__",
                                                    "__constant__", "__managed__", "__shared__"}) ||
                              (tokens_[t] == "__noinline__" && tokens_[t - 1] != "(");
    if (is_qualifier && !edits_.has_changed(t)) edits_.replace(t, "");
  }

  // A kernel takes in all that it calls, but not what is virtual, recursive or in another file.
  // Such a function must take in its own barriers and atomics, or they would have no line.
  void flatten(const Declaration& d) {
    for (std::size_t t = d.begin; t < *d.body; ++t) {
      if (tokens_[t] == "__device__") edits_.replace(t, "__attribute__((flatten))");
    }
  }

  // For (void*)kernel and its other spellings.
  void keep_kernel_known(std::size_t name) {
    std::size_t begin = name;
    while (tokens_[begin - 1] == "::" && tokens_[begin - 2].is_word()) begin -= 2;
    if (tokens_[begin - 1] == "&") --begin;
    const std::size_t cast_end = tokens_[begin - 1] == "(" ? begin - 2 : begin - 1;
    const bool is_cast = tokens_[cast_end].is_one_of({")", ">"}) && tokens_[cast_end - 1] == "*" &&
                         tokens_[cast_end - 2] == "void";
    if (!is_cast) return;
    const std::size_t end = tokens_[name + 1] == "<" ? tokens_.after_angles(name + 1) : name + 1;
    edits_.replace(begin, fmt::format("::gpulab_emulator::known_kernel({}", tokens_[begin].text));
    edits_.append(end - 1, ")");
  }

  // So that memory which one frees can be told from the stack.
  void keep_destructor_apart(const Declaration& d) {
    for (std::size_t t = d.begin; d.member && t < *d.body; t = tokens_.after(t)) {
      if (tokens_[t] == "~" && tokens_[t + 1] == d.function &&
          tokens_[t - 1].is_one_of({";", "{", "}", ":", "virtual"}))
        edits_.replace(t, "__attribute__((noinline)) ~");
    }
  }

  // A parameter that is a reference stays one, so that what it refers to is checked.
  std::string reference_captures(const Declaration& kernel) const {
    std::string captures;
    std::size_t open = kernel.begin;
    while (open < *kernel.body && !(tokens_[open] == "(" && tokens_[open - 1] == kernel.function))
      ++open;
    for (std::size_t t = open + 1; t < tokens_.partner(open); t = tokens_.after(t)) {
      const bool names_reference = tokens_[t] == "&" && tokens_[t - 1] != "=" &&
                                   tokens_[t + 1].is_word() && tokens_[t + 2].is_one_of({",", ")"});
      if (names_reference) captures += fmt::format(", &{}", tokens_[t + 1].text);
    }
    return captures;
  }

  // gpulab/emulator/parts/launch.h shows what it becomes.
  void rewrite_kernel(const Declaration& d) {
    std::string bounds;
    bool has_restrict = false;
    for (std::size_t t = d.begin; t < d.body.value_or(d.end); ++t) {
      if (tokens_[t] == "__global__") edits_.replace(t, "__attribute__((noipa))");
      has_restrict |= tokens_[t].is_one_of({"__restrict__", "__restrict"});
      if (tokens_[t] != "__launch_bounds__") continue;
      bounds = ", " + tokens_.spelled(t + 2, tokens_.partner(t + 1));
      edits_.erase(t, tokens_.after(t + 1));
    }
    if (!d.body || d.end == *d.body) return;
    edits_.replace(
        *d.body,
        fmt::format("{{ ::gpulab_emulator::launch_kernel({{\"{}\", {}, {}{}}}, [&] "
                    "{{ return [={}]() mutable -> void {{",
                    d.function, lacks_block_index_, has_restrict, bounds, reference_captures(d)));
    edits_.replace(d.end, "}; }); }");
    for (std::size_t t = *d.body; t < d.end; ++t) {
      if (tokens_[t] == "return" && tokens_[t + 1] == ";")
        edits_.replace(t, "return ::gpulab_emulator::leave()");
      if (tokens_[t].is_one_of({"__func__", "__FUNCTION__"}))
        edits_.replace(t, fmt::format("\"{}\"", d.function));
    }
  }

  // The library finds a GPU's variables by their sections. Each starts a page, so that a stray
  // index hits no other.
  static std::string placement(std::string_view space, std::size_t t) {
    return fmt::format("__attribute__((used, aligned(4096), section(\".gpulab.{}.{}\")))", space,
                       t);
  }

  // Both copies define it, and the linker keeps one. For that it needs a name that the linker sees.
  void place_variable(const Declaration& d) {
    std::optional<std::size_t> qualifier, is_static;
    for (std::size_t t = d.begin; t < d.end && tokens_[t] != "="; t = tokens_.after(t)) {
      if (tokens_[t].is_one_of({"__shared__", "extern", "constexpr"})) return;
      if (tokens_[t].is_one_of({"__constant__", "__managed__"}) ||
          (tokens_[t] == "__device__" && !qualifier))
        qualifier = t;
      if (tokens_[t] == "static" && !d.member) is_static = t;
    }
    if (!qualifier) return;
    const std::string_view word = tokens_[*qualifier].text;
    edits_.replace(*qualifier, placement(word.substr(2, word.size() - 4), *qualifier));
    if (is_static) edits_.replace(*is_static, "");
    if (d.in_unnamed_namespace) can_have_unchecked_copy_ = false;
  }

  // A static variable of GPU code is on the GPU.
  void place_static(std::size_t t) {
    for (const std::size_t beside : {t - 1, t + 1, t + 2}) {
      if (tokens_[beside].is_one_of({"__shared__", "const", "constexpr"})) return;
    }
    edits_.replace(t, "static " + placement("device", t));
    can_have_unchecked_copy_ = false;
  }

  // Shared variables become thread-local, which tells them from all others even in a template, and
  // are set far apart.
  void rewrite_shared(std::size_t shared, bool in_function) {
    std::size_t begin = shared, end = shared;
    while (shared - begin < max_name_tokens &&
           (tokens_[begin - 1].is_word() || tokens_[begin - 1] == ")"))
      begin = std::min(begin - 1, tokens_.partner(begin - 1));
    while (end < tokens_.size() && end - shared < max_shape_tokens && tokens_[end] != ";")
      end = tokens_.after(end);
    std::optional<std::size_t> is_extern;
    for (std::size_t t = begin; t < end; t = tokens_.after(t)) {
      if (tokens_[t] == "static") edits_.replace(t, "");
      if (tokens_[t] == "extern") is_extern = t;
      if (tokens_[t] == "=")
        errors_ += error_at(tokens_[t], "a __shared__ variable cannot have an initial value");
      if (tokens_[t] == "alignas") edits_.erase(t, tokens_.after(t + 1));
    }
    if (!is_extern) {
      // With `used`, the compiler would fear that any pointer may lead there. nvcc does not.
      edits_.replace(shared, fmt::format("static thread_local __attribute__(({}aligned(131072)))",
                                         hooks_ == Hooks::checking ? "used, " : ""));
      return;
    }
    std::size_t name = end - 1;
    while (tokens_[name] == "]" && tokens_.partner(name) < name) name = tokens_.partner(name) - 1;
    if (end >= tokens_.size() || name >= end) return;
    if (!in_function) {
      edits_.replace(*is_extern, "extern __thread");
      edits_.replace(end, " asm(\"gpulab_dynamic_shared\");");
      return;
    }
    edits_.replace(*is_extern, "");
    edits_.replace(name, fmt::format("(&{})", tokens_[name].text));
    edits_.replace(end, " = ::gpulab_emulator::DynamicShared();");
    const auto [first, is_first] =
        dynamic_arrays_.try_emplace(tokens_.spelled(begin, name), tokens_[name].text);
    if (!is_first && first->second != tokens_[name].text)
      edits_.append(end, fmt::format(R"( ::gpulab_emulator::note_aliased_shared("{}", "{}");)",
                                     first->second, tokens_[name].text));
  }

  // The start of `space::kernel<T>`, `table[i]` or `(*pointer)` that ends before `end`.
  std::size_t start_of_callee(std::size_t end) const {
    std::size_t t = end;
    for (bool more = true; more && t > 0 && end - t < max_name_tokens;) {
      const Token& token = tokens_[--t];
      const Token& before = tokens_[tokens_.partner(t) - 1];
      if (token == ">") {
        for (int depth = 1; depth > 0 && t > 0 && end - t < max_name_tokens;) {
          t = std::min(t - 1, tokens_.partner(t - 1));
          depth += tokens_[t] == ">" ? 1 : tokens_[t] == "<" ? -1 : 0;
        }
      } else if (token == "]" || token == ")") {
        t = tokens_.partner(t);
        more = token == "]" || before == ">" || before == "]" || is_name(before);
      } else if (token.is_word()) {
        more = before == "::" || before == "." || before == "->" || before == "template";
      } else if (token == "::") {
        more = is_name(before) || before == ">";
      }
    }
    return t;
  }

  static bool is_name(const Token& token) {
    return token.is_word() && token != "else" && token != "do" && token != "return";
  }

  // Returns the last token that it has dealt with.
  std::size_t rewrite_launch(std::size_t open) {
    std::size_t close = open + 3;
    const auto closes = [&] {
      return tokens_[close] == ">" && tokens_[close + 1] == ">" && tokens_[close + 2] == ">" &&
             tokens_[close + 3] == "(";
    };
    while (close < tokens_.size() && close - open < max_shape_tokens && tokens_[close] != ";" &&
           !closes())
      close = tokens_.after(close);
    const std::size_t start = start_of_callee(open);
    // To nvcc the brackets are << and <, so a space may come only there.
    if (!closes() || start == open || !tokens_.spelled(open, open + 2).starts_with("<<")) {
      errors_ +=
          error_at(tokens_[open], "a launch is written kernel<<<blocks, threads>>>(arguments)");
      return open + 2;
    }
    edits_.erase(start, open + 3);
    edits_.replace(start, "(::gpulab_emulator::configure(");
    edits_.erase(close, close + 3);
    edits_.replace(close, "), " + tokens_.spelled(start, open));
    edits_.append(tokens_.partner(close + 3), ")");
    return close + 2;
  }

  Tokens tokens_;
  Edits edits_;
  Hooks hooks_;
  std::string errors_;
  std::set<std::string_view> kernels_;
  std::map<std::string, std::string_view> dynamic_arrays_;  // of this function, by their types
  bool lacks_block_index_ = true, can_have_unchecked_copy_ = true;
};

}  // namespace

Rewritten rewrite_cuda(std::string_view text, std::string_view precompiled, Hooks hooks) {
  return Rewriter(text, precompiled, hooks).run();
}

}  // namespace gpulab
