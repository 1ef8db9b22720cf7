// Where the statement that a directive governs ends, and which variables it takes from outside.
//
// This reads tokens and knows no types. Where it cannot tell, it leaves a name out, and that
// variable then goes unwatched.
#pragma once

#include "emulator/rewrite/directives/directive.hpp"

namespace gpulab {

using NameSet = std::set<std::string, std::less<>>;

// Just past its last token.
std::size_t end_of_statement(const Tokens& tokens, std::size_t first);

struct LoopNest {
  std::size_t last_header_end = 0;  // the ) after which the body starts
  NameSet counters = {};            // those that are declared outside
};

// None unless as many `for` loops start here, each in the one before.
std::optional<LoopNest> loop_nest_at(const Tokens& tokens, std::size_t first, int depth);

struct OuterVariables {
  NameSet assigned;  // as a whole, as in `sum += x`
  NameSet used;      // the others that are subscripted, or have a member taken
};

OuterVariables outer_variables(const Tokens& tokens, std::size_t begin, std::size_t end);

// Whether it is named only in statements that assign to it, such as `most = max(most, x);`.
bool is_only_assigned(const Tokens& tokens, std::size_t begin, std::size_t end,
                      std::string_view name);

}  // namespace gpulab
