#include "emulator/rewrite/directives/directive.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.hpp"

namespace gpulab {
namespace {

using Pieces = std::vector<std::pair<std::size_t, std::size_t>>;

// At separators that are in no bracket, and in no `?:`.
Pieces pieces_between(const Tokens& tokens, std::size_t begin, std::size_t end,
                      std::string_view separator) {
  Pieces pieces;
  int open_conditions = 0;
  for (std::size_t t = begin; t < end; t = tokens.after(t)) {
    if (tokens[t] == "?") {
      ++open_conditions;
    } else if (tokens[t] == ":" && open_conditions > 0) {
      --open_conditions;
    } else if (tokens[t] == separator && open_conditions == 0) {
      pieces.emplace_back(std::exchange(begin, t + 1), t);
    }
  }
  pieces.emplace_back(begin, end);
  return pieces;
}

std::string text_of(const Tokens& tokens, const Pieces::value_type& piece) {
  return trim(tokens.spelled(piece.first, piece.second));
}

Clause clause_at(const Tokens& tokens, std::size_t name) {
  Clause clause{.name = std::string(tokens[name].text)};
  if (tokens[name + 1] != "(") return clause;
  Pieces parts = pieces_between(tokens, name + 2, tokens.partner(name + 1), ":");
  const auto [begin, end] = parts.back();
  parts.pop_back();
  for (const auto& part : parts) clause.modifiers.push_back(text_of(tokens, part));
  for (const auto& piece : pieces_between(tokens, begin, end, ",")) {
    if (piece.first < piece.second) clause.arguments.push_back(text_of(tokens, piece));
  }
  return clause;
}

// A subscript with no colon is part of the base, as in `rows[i][0:n]`.
ListItem item_from(std::string_view text) {
  const Tokens tokens(text);
  ListItem item;
  std::size_t base_end = tokens.size();
  for (std::size_t t = 0; t < tokens.size(); t = tokens.after(t)) {
    if (tokens[t] != "[") continue;
    const Pieces sides = pieces_between(tokens, t + 1, tokens.partner(t), ":");
    if (sides.size() == 1 && item.bounds.empty()) continue;
    base_end = std::min(base_end, t);
    item.bounds.push_back({.lower = text_of(tokens, sides[0]),
                           .length = sides.size() == 1 ? "1" : text_of(tokens, sides[1])});
  }
  item.base = text_of(tokens, {0, base_end});
  for (std::size_t t = base_end; t-- > 0;) {
    if (tokens[t].is_word()) item.root = tokens[t].text;
  }
  return item;
}

}  // namespace

std::vector<ListItem> Clause::items() const {
  std::vector<ListItem> items;
  for (const std::string& argument : arguments) items.push_back(item_from(argument));
  return items;
}

bool Clause::has_modifier(std::string_view word) const {
  return std::ranges::find(modifiers, word) != modifiers.end();
}

Directive::Directive(const Token& line) : is_openacc(line.text.starts_with("#pragma acc")) {
  const Tokens tokens(line.text.substr(std::string_view("#pragma acc").size()));
  bool is_for_other_device = false;
  for (std::size_t t = 0; t < tokens.size(); t = tokens.after(t)) {
    if (!tokens[t].is_word()) continue;
    const Clause clause = clause_at(tokens, t);
    const bool chooses_device = starts_with("set") || starts_with("init");
    if (is_openacc && tokens[t].is_one_of({"device_type", "dtype"}) && !chooses_device) {
      is_for_other_device =
          !gpulab::has(clause.arguments, "nvidia") && !gpulab::has(clause.arguments, "*");
    } else if (!is_for_other_device) {
      clauses.push_back(clause);
    }
  }
}

const Clause* Directive::find(std::string_view name) const {
  const auto found = std::ranges::find(clauses, name, &Clause::name);
  return found == clauses.end() ? nullptr : &*found;
}

bool Directive::has_any(Names names) const {
  return std::ranges::any_of(names, [&](std::string_view name) { return has(name); });
}

bool Directive::has_statement() const {
  const auto starts_with_any = [&](Names names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return starts_with(name); });
  };
  if (is_openacc)
    return starts_with_any(
        {"parallel", "kernels", "serial", "loop", "data", "host_data", "atomic"});
  if (starts_with("target")) return !has_any({"enter", "exit", "update"});
  if (starts_with("ordered")) return !has_any({"depend", "doacross"});
  return starts_with_any({"parallel", "for", "simd", "loop", "distribute", "teams", "sections",
                          "section", "single", "master", "masked", "critical", "atomic", "task",
                          "taskloop", "taskgroup", "scope"});
}

bool Directive::has_loop() const {
  return has_statement() && !starts_with("ordered") &&
         has_any({"for", "simd", "loop", "distribute", "taskloop"});
}

std::optional<int> Directive::loop_depth() const {
  if (const Clause* tile = find("tile")) return static_cast<int>(tile->arguments.size());
  const Clause* collapse = find("collapse");
  if (!collapse) return 1;
  const std::string number = replace_all(replace_all(join(collapse->arguments), "(", ""), ")", "");
  int depth = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), depth);
  return error == std::errc() && *end == '\0' ? std::optional(depth) : std::nullopt;
}

}  // namespace gpulab
