// Pandoc writes Word's format and typesets formulas. It is given its own tree as JSON, so it parses
// nobody's text but for the formulas, and reads no file that gpulab has not named.
#pragma once

#include "base/json.hpp"
#include "document/document.hpp"

namespace gpulab {

inline Json pandoc_node(const char* type, Json contents) {
  return {{"t", type}, {"c", std::move(contents)}};
}
Json pandoc_formula(const Prose& formula);

// What it writes. It runs in `folder`. Throws if there is no pandoc, with how to get it.
std::string run_pandoc(const Json& meta, const Json& blocks, const Strings& options,
                       const fs::path& folder);

// Gives each its MathML. Without pandoc they stay as typed, and the document gets a remark.
void typeset_formulas(Document& document);

}  // namespace gpulab
