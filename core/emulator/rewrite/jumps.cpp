#include "emulator/rewrite/jumps.hpp"

#include "emulator/rewrite/edits.hpp"
#include "emulator/rewrite/outline.hpp"

namespace gpulab {
namespace {

void enclose_jumps(const Tokens& tokens, const Declaration& function, Edits& edits) {
  std::set<std::string_view> targets;
  std::optional<std::size_t> before_first_jump;
  std::size_t before_statement = *function.body;
  for (std::size_t t = before_statement + 1; t < function.end; t = tokens.after(t)) {
    if (t == before_statement + 1 && tokens[t + 1] == ":" && targets.contains(tokens[t].text)) {
      edits.append(*before_first_jump, " {");
      edits.append(t - 1, " }");
    }
    for (std::size_t inner = t; inner < tokens.after(t); ++inner) {
      if (tokens[inner] != "goto") continue;
      targets.insert(tokens[inner + 1].text);
      before_first_jump = before_first_jump.value_or(before_statement);
    }
    if (tokens[t].is_one_of({";", "{"}) &&
        !tokens[tokens.after(t)].is_one_of({"else", "catch", ";"}))
      before_statement = tokens.partner(t);
  }
}

}  // namespace

std::string with_jumps_out_of_scope(std::string_view text) {
  const Tokens tokens(text);
  Edits edits(text, tokens);
  for (const Declaration& d : outline(tokens)) {
    if (d.body) enclose_jumps(tokens, d, edits);
  }
  return edits.applied();
}

}  // namespace gpulab
