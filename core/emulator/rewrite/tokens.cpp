#include "emulator/rewrite/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <string>

namespace gpulab {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || c == '\\';
}

bool is_authors(std::string_view file) {
  return !file.starts_with('/') && !file.starts_with('<') && !file.starts_with("sdk/") &&
         !file.ends_with("prelude.hpp");
}

std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (!in_word(text[0])) return text.starts_with("::") || text.starts_with("->") ? 2 : 1;
  const bool number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
  std::size_t end = 1;
  while (end < text.size() &&
         (in_word(text[end]) || (number && (text[end] == '.' || text[end] == '\''))))
    ++end;
  const std::string_view word = text.substr(0, end);
  if (!text.substr(end).starts_with('"') ||
      (word != "R" && word != "LR" && word != "uR" && word != "UR" && word != "u8R"))
    return end;
  const std::string_view start = text.substr(end + 1, 17);
  const std::string closing = ')' + std::string(start.substr(0, start.find('('))) + '"';
  const std::size_t closed = text.find(closing, end);
  return closed == nowhere ? text.size() : closed + closing.size();
}

// # 12 "cuda.cu" says where the next line comes from.
void read_line_marker(std::string_view line, Token& place) {
  int number = 0;
  const std::size_t open = line.find('"'), close = line.rfind('"');
  if (!line.starts_with("# ") || open == close ||
      std::from_chars(&line[2], &line[open], number).ec != std::errc())
    return;
  place.file = line.substr(open + 1, close - open - 1);
  place.line = std::clamp(number, 0, 1 << 30) - 1;
}

}  // namespace

bool Token::is_word() const {
  return !text.empty() && in_word(text[0]) &&
         std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

Tokens::Tokens(std::string_view text) {
  Token place{{}, "", 1};
  for (bool line_start = true; !text.empty();) {
    std::size_t length = 1;
    if (text[0] != '\n' && line_start && (text[0] == '#' || !is_authors(place.file))) {
      length = std::min(text.find('\n'), text.size());
      read_line_marker(text.substr(0, length), place);
    } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      length = token_length(text);
      tokens_.push_back({text.substr(0, length), place.file, place.line});
    }
    place.line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
    line_start = text[0] == '\n';
    text.remove_prefix(length);
  }
  match_brackets();
}

void Tokens::match_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t t = 0; t < size(); ++t) {
    partners_.push_back(t);
    const char c = tokens_[t].text[0];
    if (std::string_view("([{").find(c) != nowhere) open.push_back(t);
    const std::size_t kind = std::string_view(")]}").find(c);
    if (kind == nowhere || open.empty() || tokens_[open.back()].text[0] != "([{"[kind]) continue;
    std::swap(partners_[t], partners_[open.back()]);
    open.pop_back();
  }
}

const Token& Tokens::operator[](std::size_t index) const {
  static const Token none;
  return index < size() ? tokens_[index] : none;
}

}  // namespace gpulab
