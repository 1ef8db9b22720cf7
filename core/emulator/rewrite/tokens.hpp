// The author's own code, picked out of the preprocessor's output.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

struct Token {
  std::string_view text, file;
  int line = 0;

  bool operator==(std::string_view other) const { return text == other; }
  bool is_word() const;
  // A whole line of `#pragma omp` or `#pragma acc`.
  bool is_directive() const { return text.starts_with("#pragma"); }
  bool is_one_of(std::initializer_list<std::string_view> words) const;
};

// Lines that make the compiler take what follows to be on the token's line.
std::string line_marker_for(const Token& token);

// Of the word, number, literal or punctuation that the text starts with.
std::size_t token_length(std::string_view text);

enum class Directives : bool { left_out, kept };

// Punctuation comes a character at a time, but for :: and ->. Out of range there is an empty token.
class Tokens {
 public:
  // Leaves out system headers and gpulab's. The tokens point into `text`.
  // `precompiled` is the text of the headers that `text` only names.
  explicit Tokens(std::string_view text, std::string_view precompiled = {},
                  Directives directives = Directives::left_out);

  const Token& operator[](std::size_t index) const;
  std::size_t size() const { return tokens_.size(); }
  // The other end of the (), [] or {} at `index`. Without one, `index` itself.
  std::size_t partner(std::size_t index) const { return index < size() ? partners_[index] : index; }
  // The next token that is not inside the bracket that opens here.
  std::size_t after(std::size_t index) const { return std::max(index, partner(index)) + 1; }

  // Whether nothing stands between this token and the next, as in `+=`.
  bool touches_next(std::size_t index) const {
    return (*this)[index].text.end() == (*this)[index + 1].text.begin();
  }

  // From a < to just past its >.
  std::size_t after_angles(std::size_t index) const;
  // The tokens on one line, with a space wherever the text has any.
  std::string spelled(std::size_t begin, std::size_t end) const;

  // The paths of headers from outside the author's folder, each at the line that includes it.
  const std::vector<Token>& foreign_headers() const { return foreign_headers_; }

  // Whether the word stands anywhere in what was left out.
  bool headers_mention(std::string_view word) const;

 private:
  void read_line_marker(std::string_view line, Token& place);
  bool is_authors(std::string_view file) const;
  void match_brackets();

  std::vector<Token> tokens_, foreign_headers_;
  std::set<std::string_view> system_headers_;
  std::vector<std::string_view> left_out_;
  std::vector<std::size_t> partners_;
};

}  // namespace gpulab
