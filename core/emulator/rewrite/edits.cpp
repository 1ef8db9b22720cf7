#include "emulator/rewrite/edits.hpp"

#include <algorithm>

namespace gpulab {

std::string Edits::applied() const {
  std::string code;
  const char* copied = text_.begin();
  for (const auto& [t, replacement] : replacements_) {
    if (t >= tokens_.size()) break;
    const std::string_view old = tokens_[t].text;
    code.append(copied, old.begin());
    code += replacement;
    const auto lost_lines = std::ranges::count(old, '\n') - std::ranges::count(replacement, '\n');
    code.append(static_cast<std::size_t>(std::max<std::ptrdiff_t>(lost_lines, 0)), '\n');
    copied = old.end();
  }
  return code.append(copied, text_.end());
}

}  // namespace gpulab
