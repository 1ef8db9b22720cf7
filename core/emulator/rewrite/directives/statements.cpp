#include "emulator/rewrite/directives/statements.hpp"

namespace gpulab {
namespace {

bool precedes_an_expression(const Token& word) {
  return word.is_one_of({"return", "else", "do", "case", "throw", "delete", "new", "goto", "sizeof",
                         "if", "while", "for", "switch", "and", "or", "not"});
}

// In `const float* row = a, *next` that is `row`. None if no declaration starts here.
std::optional<std::size_t> first_declarator(const Tokens& tokens, std::size_t t) {
  bool has_type = false;
  while (true) {
    const Token& token = tokens[t];
    if (precedes_an_expression(token)) return std::nullopt;
    if (token.is_one_of({"__attribute__", "alignas"}) || (token == "[" && tokens[t + 1] == "[")) {
      t = tokens.after(token == "[" ? t : t + 1);
    } else if (token.is_one_of({"decltype", "typeof", "__typeof__"})) {
      has_type = true;
      t = tokens.after(t + 1);
    } else if (token.is_one_of({"struct", "union", "enum", "class", "using", "typedef"})) {
      return t;
    } else if (token.is_word()) {
      const bool ends_declarator =
          tokens[t + 1].is_one_of({"=", ";", ",", "[", "(", "{", ":", ")"});
      if (has_type && tokens[t - 1] != "::" && ends_declarator) return t;
      has_type = true;
      t = tokens[t + 1] == "<" ? tokens.after_angles(t + 1) : t + 1;
    } else if (token == "::" || (has_type && token.is_one_of({"*", "&"}))) {
      ++t;
    } else {
      // float (*rows)[n], and auto [a, b]
      const bool is_bracketed =
          (token == "(" && tokens[t + 1].is_one_of({"*", "&"}) && tokens[tokens.after(t)] == "[") ||
          (token == "[" && tokens[t - 1].is_one_of({"auto", "&"}));
      return has_type && is_bracketed ? std::optional(t) : std::nullopt;
    }
  }
}

void add_words(const Tokens& tokens, std::size_t begin, std::size_t end, NameSet& names) {
  for (std::size_t t = begin; t < end; ++t) {
    if (tokens[t].is_word()) names.emplace(tokens[t].text);
  }
}

// Each declarator's words, up to its size or its value. The words of the type are no variables
// either.
void add_declared(const Tokens& tokens, std::size_t start, std::size_t end, NameSet& names) {
  const auto first = first_declarator(tokens, start);
  if (!first) return;
  add_words(tokens, start, *first, names);
  bool is_named = false;
  for (std::size_t t = *first; t < end && !tokens[t].is_one_of({";", ")", "}"});
       t = tokens.after(t)) {
    if (tokens[t] == ",") is_named = false;
    if (is_named) continue;
    add_words(tokens, t, tokens.after(t), names);
    is_named = tokens[t + 1].is_one_of({"=", "[", "(", "{", ":"}) && tokens[t].is_word() &&
               !tokens[t - 1].is_one_of({"struct", "union", "class", "enum"});
  }
}

NameSet declared_in(const Tokens& tokens, std::size_t begin, std::size_t end) {
  NameSet names;
  for (std::size_t t = begin; t < end; ++t) {
    const Token& before = tokens[t - 1];
    const bool opens_header =
        before == "(" && tokens[t - 2].is_one_of({"for", "if", "while", "switch", "catch"});
    if (before.is_one_of({";", "{", "}", ":"}) || before.is_directive() || opens_header)
      add_declared(tokens, t, end, names);
    // A lambda's parameters, and what it captures under a new name.
    const bool opens_lambda = tokens[t] == "[" && (before == "return" || before == "=" ||
                                                   before.is_one_of({"(", ",", "{", ";"}));
    if (!opens_lambda) continue;
    const std::size_t parameters = tokens.after(t);
    add_words(tokens, t, tokens[parameters] == "(" ? tokens.after(parameters) : parameters, names);
  }
  return names;
}

bool is_pair(const Tokens& tokens, std::size_t t, std::string_view first, std::string_view second) {
  return tokens[t] == first && tokens[t + 1] == second && tokens.touches_next(t);
}

bool is_step(const Tokens& tokens, std::size_t t) {
  return is_pair(tokens, t, "+", "+") || is_pair(tokens, t, "-", "-");
}

bool is_assigned(const Tokens& tokens, std::size_t name) {
  const std::size_t next = name + 1;
  if (is_step(tokens, next) || is_step(tokens, name - 2)) return true;
  if (tokens[next] == "=") return !is_pair(tokens, next, "=", "=");
  if (is_pair(tokens, next, "<", "<") || is_pair(tokens, next, ">", ">"))
    return tokens[next + 2] == "=";
  return tokens[next].is_one_of({"+", "-", "*", "/", "%", "&", "|", "^"}) &&
         is_pair(tokens, next, tokens[next].text, "=");
}

// As in `f(&x)` and `f((void**)&x, n)`.
bool is_given_by_address(const Tokens& tokens, std::size_t name) {
  const bool follows_cast = tokens[name - 2] == ")" && tokens[name - 3] == "*";
  return tokens[name - 1] == "&" && (tokens[name - 2].is_one_of({"(", ","}) || follows_cast) &&
         tokens[name + 1].is_one_of({",", ")"});
}

// Not a member, a type, or a word of the language.
bool may_be_variable(const Tokens& tokens, std::size_t t) {
  const Token& before = tokens[t - 1];
  const bool follows_type = before.is_word() && !before.is_one_of({"return", "else", "do"});
  const bool is_array_type = tokens[t + 1] == "[" && tokens[t + 2].is_one_of({"]", "["});
  return tokens[t].is_word() && !precedes_an_expression(tokens[t]) && !follows_type &&
         !is_array_type && !before.is_one_of({".", "->", "::"}) &&
         !tokens[t].is_one_of({"this", "operator", "char", "short", "int", "long", "unsigned",
                               "float", "double", "bool", "auto"});
}

}  // namespace

std::size_t end_of_statement(const Tokens& tokens, std::size_t first) {
  const Token& token = tokens[first];
  if (token.is_directive())
    return Directive(token).has_statement() ? end_of_statement(tokens, first + 1) : first + 1;
  if (token == "{") return tokens.after(first);
  if (token.is_one_of({"if", "for", "while", "switch"})) {
    const std::size_t header = first + (tokens[first + 1] == "constexpr" ? 2 : 1);
    const std::size_t end = end_of_statement(tokens, tokens.after(header));
    return token == "if" && tokens[end] == "else" ? end_of_statement(tokens, end + 1) : end;
  }
  if (token == "try") {
    std::size_t end = tokens.after(first + 1);
    while (tokens[end] == "catch") end = tokens.after(tokens.after(end + 1));
    return end;
  }
  if (token.is_word() && tokens[first + 1] == ":") return end_of_statement(tokens, first + 2);
  std::size_t t = token == "do" ? end_of_statement(tokens, first + 1) : first;
  while (t < tokens.size() && tokens[t] != ";") t = tokens.after(t);
  return t + 1;
}

std::optional<LoopNest> loop_nest_at(const Tokens& tokens, std::size_t first, int depth) {
  LoopNest nest;
  for (std::size_t t = first; depth > 0; --depth) {
    while (tokens[t] == "{" && t > first) ++t;
    if (tokens[t] != "for" || tokens[t + 1] != "(") return std::nullopt;
    if (tokens[t + 2].is_word() && tokens[t + 3] == "=") nest.counters.emplace(tokens[t + 2].text);
    nest.last_header_end = tokens.partner(t + 1);
    t = nest.last_header_end + 1;
  }
  return nest;
}

OuterVariables outer_variables(const Tokens& tokens, std::size_t begin, std::size_t end) {
  const NameSet declared = declared_in(tokens, begin, end);
  OuterVariables outer;
  for (std::size_t t = begin; t < end; ++t) {
    if (!may_be_variable(tokens, t) || declared.contains(tokens[t].text)) continue;
    const bool is_followed = tokens[t - 1] == "*" && !is_step(tokens, t + 1);
    if (tokens[t + 1].is_one_of({"[", ".", "->"})) {
      outer.used.emplace(tokens[t].text);
    } else if (is_assigned(tokens, t) || is_given_by_address(tokens, t)) {
      (is_followed ? outer.used : outer.assigned).emplace(tokens[t].text);
    }
  }
  std::erase_if(outer.used, [&](const std::string& name) { return outer.assigned.contains(name); });
  return outer;
}

bool is_only_assigned(const Tokens& tokens, std::size_t begin, std::size_t end,
                      std::string_view name) {
  for (std::size_t t = begin; t < end; ++t) {
    if (tokens[t] != name) continue;
    const Token& before = tokens[t - (is_step(tokens, t - 2) ? 3 : 1)];
    const bool starts_statement =
        before.is_directive() || before.is_one_of({";", "{", "}", ")", "else"});
    if (!starts_statement || !is_assigned(tokens, t)) return false;
    t = end_of_statement(tokens, t) - 1;
  }
  return true;
}

}  // namespace gpulab
