#include "data/code_colours.hpp"

#include <array>
#include <cctype>
#include <set>

#include "base/text.hpp"

namespace gpulab {
namespace {

std::set<std::string, std::less<>> set_of_words(const char* words) {
  const Strings list = split(words, " ");
  return {list.begin(), list.end()};
}

Ink ink_of_word(std::string_view word) {
  static const auto keywords = set_of_words(
      "alignas auto bool break case catch char class const constexpr continue default delete do "
      "double else enum extern false float for goto if inline int long namespace new nullptr "
      "operator private public register reinterpret_cast restrict return short signed size_t "
      "sizeof "
      "static static_cast struct switch template this throw true try typedef typename union "
      "unsigned using void volatile while");
  static const auto built_in = set_of_words("threadIdx blockIdx blockDim gridDim warpSize dim3");
  if (keywords.contains(word)) return Ink::keyword;
  const bool is_cudas = built_in.contains(word) || word.starts_with("__") ||
                        (word.starts_with("cuda") && word.size() > 4) || word.starts_with("atomic");
  return is_cudas ? Ink::cuda : Ink::plain;
}

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }

std::size_t length_of_quoted(std::string_view code) {
  std::size_t end = 1;
  while (end < code.size() && code[end] != code[0] && code[end] != '\n')
    end += code[end] == '\\' ? 2 : 1;
  return end + 1;
}

// The length of the token with which the code starts, and its ink.
std::pair<std::size_t, Ink> first_token(std::string_view code) {
  const auto length_while = [&](auto holds) {
    return static_cast<std::size_t>(std::ranges::find_if_not(code, holds) - code.begin());
  };
  if (code.starts_with("//")) return {code.find('\n'), Ink::comment};
  if (code.starts_with("/*")) return {std::min(code.find("*/", 2), code.size()) + 2, Ink::comment};
  if (code[0] == '"' || code[0] == '\'') return {length_of_quoted(code), Ink::literal};
  if (code[0] == '#') {
    const std::string_view line = code.substr(0, code.find('\n'));
    return {std::min({line.size(), line.find("//"), line.find("/*")}), Ink::directive};
  }
  if (code.starts_with("<<<") || code.starts_with(">>>")) return {3, Ink::cuda};
  if (std::isdigit(static_cast<unsigned char>(code[0])) != 0)
    return {length_while([](char c) { return is_in_word(c) || c == '.' || c == '\''; }),
            Ink::literal};
  if (const std::size_t word = length_while(is_in_word); word > 0)
    return {word, ink_of_word(code.substr(0, word))};
  return {1, Ink::plain};
}

}  // namespace

std::vector<InkedLine> ink_code(const std::string& code) {
  std::vector<InkedLine> lines(1);
  for (std::string_view rest = code; !rest.empty();) {
    const auto [length, ink] = first_token(rest);
    const std::string_view token = rest.substr(0, length);
    rest.remove_prefix(token.size());
    for (const char c : token) {
      if (c == '\n') {
        lines.emplace_back();
        continue;
      }
      if (lines.back().empty() || lines.back().back().ink != ink) lines.back().push_back({"", ink});
      lines.back().back().text += c;
    }
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::uint32_t colour_of(Ink ink, bool on_dark) {
  constexpr std::array<std::uint32_t, 7> light{0x202428, 0x2e7d32, 0x0b4fb3, 0x8e24aa,
                                               0xa14a00, 0xb3261e, 0x80868c},
      dark{0xe8eaec, 0x86c77f, 0x79b8ff, 0xd8a6ff, 0xffb86b, 0xff9c94, 0x8a9096};
  return (on_dark ? dark : light).at(static_cast<std::size_t>(ink));
}

}  // namespace gpulab
