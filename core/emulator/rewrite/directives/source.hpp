// A file whose directives are being rewritten.
#pragma once

#include <fmt/format.h>

#include "emulator/rewrite/directives/calls.hpp"
#include "emulator/rewrite/edits.hpp"

namespace gpulab {

struct DirectiveSource {
  DirectiveSource(std::string_view text, Language file_language)
      : tokens(text, {}, Directives::kept), edits(text, tokens), language(file_language) {}

  void lacks(std::size_t token, const std::string& feature) {
    errors += fmt::format("{}:{}: error: not emulated: {}\n", tokens[token].file,
                          tokens[token].line, feature);
  }
  // Ends blocks that were opened at a directive, after its statement.
  void close_after(std::size_t first, std::size_t blocks) {
    edits.append(end_of_statement(tokens, first) - 1, std::string(blocks, '}'));
  }

  const Tokens tokens;
  Edits edits;
  const Language language;
  std::string errors;
};

}  // namespace gpulab
