// The author's own code, picked out of the preprocessor's output.
#pragma once

#include <string_view>
#include <vector>

namespace gpulab {

struct Token {
  std::string_view text, file;
  int line = 0;

  bool operator==(std::string_view other) const { return text == other; }
  bool is_word() const;
};

// Punctuation comes a character at a time, but for :: and ->. Out of range there is an empty token.
class Tokens {
 public:
  // Leaves out system headers and gpulab's. The tokens point into `text`.
  explicit Tokens(std::string_view text);

  const Token& operator[](std::size_t index) const;
  std::size_t size() const { return tokens_.size(); }
  // The other end of the (), [] or {} at `index`. Without one, `index` itself.
  std::size_t partner(std::size_t index) const { return index < size() ? partners_[index] : index; }
  // The next token that is not inside the bracket that opens here.
  std::size_t after(std::size_t index) const { return std::max(index, partner(index)) + 1; }

 private:
  void match_brackets();

  std::vector<Token> tokens_;
  std::vector<std::size_t> partners_;
};

}  // namespace gpulab
