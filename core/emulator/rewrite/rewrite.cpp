#include "emulator/rewrite/rewrite.hpp"

#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "emulator/rewrite/sides.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_name_tokens = 200, max_shape_tokens = 2000;

class Rewriter {
 public:
  explicit Rewriter(std::string_view text) : text_(text), tokens_(text) {}

  Rewritten run() {
    const std::vector<Declaration> declarations = outline(tokens_);
    errors_ = errors_of_sides(tokens_, declarations);
    for (const auto& d : declarations) {
      if (d.kernel) rewrite_kernel(d);
      if (d.function.empty()) place_variable(d);
      for (std::size_t t = d.begin; t < d.end; ++t) {
        if (tokens_[t] == "__shared__") rewrite_shared(t, d.body.has_value());
        if (tokens_[t] == "static" && d.on_gpu() && d.body && t > *d.body) place_static(t);
      }
    }
    for (std::size_t t = 0; t < tokens_.size(); ++t) {
      drop_qualifier(t);
      if (opens_launch(tokens_, t)) t = rewrite_launch(t);
    }
    return {assemble(), errors_};
  }

 private:
  void erase(std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) edits_[t] = "";
  }

  std::string spelled(std::size_t begin, std::size_t end) const {
    std::string text;
    for (std::size_t t = begin; t < end; ++t) {
      text += replace_all(std::string(tokens_[t].text), "\n", " ");
      if (tokens_[t].text.end() != tokens_[t + 1].text.begin()) text += ' ';
    }
    return text;
  }

  void drop_qualifier(std::size_t t) {
    const Token& token = tokens_[t];
    if (token == "__global__" || token == "__device__" || token == "__host__" ||
        token == "__constant__" || token == "__managed__" || token == "__shared__" ||
        (token == "__noinline__" && tokens_[t - 1] != "("))
      edits_.try_emplace(t, "");
  }

  // Flattened, since the instrumentation misses a struct that is passed to a call or returned from
  // one.
  void rewrite_kernel(const Declaration& d) {
    std::string bounds;
    for (std::size_t t = d.begin; t < d.body.value_or(d.end); ++t) {
      if (tokens_[t] == "__global__") edits_[t] = "__attribute__((flatten, noipa))";
      if (tokens_[t] != "__launch_bounds__") continue;
      bounds = ", " + spelled(t + 2, tokens_.partner(t + 1));
      erase(t, tokens_.after(t + 1));
    }
    if (!d.body) return;
    edits_[*d.body] = fmt::format("{{ ::gpulab_emulator::enter(\"{}\"{});", d.function, bounds);
    for (std::size_t t = *d.body; t < d.end; ++t) {
      if (tokens_[t] == "return" && tokens_[t + 1] == ";")
        edits_[t] = "return ::gpulab_emulator::leave()";
    }
  }

  // The library finds a GPU's variables by their sections. Each starts a page, so that a stray
  // index hits no other.
  static std::string placement(std::string_view space, std::size_t t) {
    return fmt::format("__attribute__((used, aligned(4096), section(\".gpulab.{}.{}\")))", space,
                       t);
  }

  void place_variable(const Declaration& d) {
    std::optional<std::size_t> qualifier;
    for (std::size_t t = d.begin; t < d.end && tokens_[t] != "="; t = tokens_.after(t)) {
      if (tokens_[t] == "__shared__" || tokens_[t] == "extern" || tokens_[t] == "constexpr") return;
      if (tokens_[t] == "__constant__" || tokens_[t] == "__managed__" ||
          (tokens_[t] == "__device__" && !qualifier))
        qualifier = t;
    }
    if (!qualifier) return;
    const std::string_view word = tokens_[*qualifier].text;
    edits_[*qualifier] = placement(word.substr(2, word.size() - 4), *qualifier);
  }

  // A static variable of GPU code is on the GPU.
  void place_static(std::size_t t) {
    for (const std::size_t beside : {t - 1, t + 1, t + 2}) {
      if (tokens_[beside] == "__shared__" || tokens_[beside] == "const" ||
          tokens_[beside] == "constexpr")
        return;
    }
    edits_[t] = "static " + placement("device", t);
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
      if (tokens_[t] == "static") edits_[t] = "";
      if (tokens_[t] == "extern") is_extern = t;
      if (tokens_[t] == "=")
        errors_ += error_at(tokens_[t], "a __shared__ variable cannot have an initial value");
      if (tokens_[t] == "alignas") erase(t, tokens_.after(t + 1));
    }
    if (!is_extern) {
      edits_[shared] = "static thread_local __attribute__((used, aligned(131072)))";
      return;
    }
    std::size_t name = end - 1;
    while (tokens_[name] == "]" && tokens_.partner(name) < name) name = tokens_.partner(name) - 1;
    if (end >= tokens_.size() || name >= end) return;
    if (in_function) {
      edits_[*is_extern] = "";
      edits_[name] = fmt::format("(&{})", tokens_[name].text);
    }
    edits_[end] =
        in_function ? " = ::gpulab_emulator::DynamicShared();" : " asm(\"gpulab_dynamic_shared\");";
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
    if (!closes() || start == open) {
      errors_ +=
          error_at(tokens_[open], "a launch is written kernel<<<blocks, threads>>>(arguments)");
      return open + 2;
    }
    erase(start, open + 3);
    edits_[start] = fmt::format(
        "::gpulab_emulator::prepare("
        "[&](auto gpulab_named) -> decltype(::gpulab_emulator::by_pointer(gpulab_named, {0})) "
        "{{ return ::gpulab_emulator::by_pointer(gpulab_named, {0}); }}, "
        "[&](auto&... gpulab_values) -> decltype({0}(gpulab_values...)) {{ return "
        "{0}(gpulab_values...); }}, ",
        spelled(start, open));
    erase(close, close + 3);
    edits_[close] = ")";
    for (std::size_t t = close + 4; t < tokens_.partner(close + 3); t = tokens_.after(t)) {
      if (tokens_[t] == "__null") edits_[t] = "nullptr";
    }
    return close + 2;
  }

  std::string assemble() const {
    std::string code;
    const char* copied = text_.begin();
    for (const auto& [t, replacement] : edits_) {
      if (t >= tokens_.size()) break;
      code.append(copied, tokens_[t].text.begin());
      code += replacement;
      code.append(static_cast<std::size_t>(std::ranges::count(tokens_[t].text, '\n')), '\n');
      copied = tokens_[t].text.end();
    }
    return code.append(copied, text_.end());
  }

  std::string_view text_;
  Tokens tokens_;
  std::map<std::size_t, std::string> edits_;  // what takes the place of a token
  std::string errors_;
};

}  // namespace

Rewritten rewrite_cuda(std::string_view text) { return Rewriter(text).run(); }

}  // namespace gpulab
