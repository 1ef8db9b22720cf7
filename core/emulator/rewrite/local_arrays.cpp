#include "emulator/rewrite/local_arrays.hpp"

#include <fmt/format.h>

namespace gpulab {
namespace {

bool rules_out_an_array(const Token& word) {
  return word.is_one_of({"return", "else", "do", "delete", "new", "throw", "typedef", "using",
                         "static", "extern", "const", "constexpr", "__shared__", "struct", "class",
                         "union", "enum", "auto"});
}

// In `unsigned int a[4], b` that is `a`. None if the statement is no such declaration.
std::optional<std::size_t> first_declared_name(const Tokens& tokens, std::size_t t) {
  bool has_type = false;
  while (tokens[t].is_word() || tokens[t] == "::") {
    if (rules_out_an_array(tokens[t])) return std::nullopt;
    if (has_type && tokens[t - 1] != "::" && tokens[t + 1].is_one_of({"[", ",", "="})) return t;
    has_type = tokens[t].is_word();
    t = tokens[t + 1] == "<" ? tokens.after_angles(t + 1) : t + 1;
  }
  return std::nullopt;
}

void watch_declaration(const Tokens& tokens, std::size_t first_name, std::size_t limit,
                       Edits& edits) {
  std::size_t end = first_name;
  while (end < limit && tokens[end] != ";") end = tokens.after(end);
  if (end >= limit) return;
  std::map<std::string_view, int> mentions;
  for (std::size_t t = first_name; t < end; ++t) ++mentions[tokens[t].text];
  for (std::size_t t = first_name; t < end; t = tokens.after(t)) {
    const std::string_view name = tokens[t].text;
    const bool is_array =
        (t == first_name || tokens[t - 1] == ",") && tokens[t].is_word() && tokens[t + 1] == "[";
    if (!is_array || mentions[name] > 1) continue;
    std::size_t after_sizes = t + 1;
    while (tokens[after_sizes] == "[") after_sizes = tokens.after(after_sizes);
    edits.replace(t, fmt::format("gpulab_declared_{}", name));
    edits.append(end, fmt::format(" __attribute__((uninitialized)) "
                                  "::gpulab_emulator::LocalArray<decltype(gpulab_declared_{0})> "
                                  "gpulab_array_{0}(\"{0}\", gpulab_declared_{0}, {1});"
                                  " [[maybe_unused]] auto& {0} = gpulab_array_{0}.get();",
                                  name, tokens[after_sizes].is_one_of({"=", "{"})));
  }
}

}  // namespace

void watch_local_arrays(const Tokens& tokens, const Declaration& function, Edits& edits) {
  // A jump may pass an array, but not an object with a constructor.
  for (std::size_t t = function.begin; t < function.end; ++t) {
    if (tokens[t].is_one_of({"goto", "case"}) || (t < *function.body && tokens[t] == "constexpr"))
      return;
  }
  for (std::size_t t = *function.body; t < function.end; ++t) {
    if (tokens[t].is_one_of({"struct", "class", "union"})) {
      while (t < function.end && tokens[t] != ";") t = tokens.after(t);
    }
    if (tokens[t] == "(") t = tokens.partner(t);
    if (!tokens[t].is_one_of({"{", "}", ";"})) continue;
    if (const auto name = first_declared_name(tokens, t + 1))
      watch_declaration(tokens, *name, function.end, edits);
  }
}

}  // namespace gpulab
