// Changes to a text, token by token. Every token stays on its line.
#pragma once

#include <map>

#include "emulator/rewrite/tokens.hpp"

namespace gpulab {

class Edits {
 public:
  Edits(std::string_view text, const Tokens& tokens) : text_(text), tokens_(tokens) {}

  void replace(std::size_t token, std::string with) { replacements_[token] = std::move(with); }
  void erase(std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) replace(t, "");
  }
  void append(std::size_t token, const std::string& text) {
    replacements_.try_emplace(token, tokens_[token].text).first->second += text;
  }
  bool has_changed(std::size_t token) const { return replacements_.contains(token); }

  std::string applied() const;

 private:
  std::string_view text_;
  const Tokens& tokens_;
  std::map<std::size_t, std::string> replacements_;
};

}  // namespace gpulab
