#include "emulator/rewrite/tokens.hpp"

#include <fmt/format.h>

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

std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

}  // namespace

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

std::string line_marker_for(const Token& token) {
  return fmt::format("\n# {} \"{}\"\n", token.line, token.file);
}

bool Token::is_one_of(std::initializer_list<std::string_view> words) const {
  return std::ranges::count(words, text) > 0;
}

bool Token::is_word() const {
  return !text.empty() && in_word(text[0]) &&
         std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

bool Tokens::is_authors(std::string_view file) const {
  const bool is_gpulabs =
      file.starts_with("sdk/") || file.starts_with("prelude.h") || file.starts_with("./prelude.h");
  return !is_gpulabs && !file.starts_with('<') && !system_headers_.contains(file);
}

// # 12 "cuda.cu" says where the next line comes from. The flag 1 opens a header, and 3 says that it
// is the system's.
void Tokens::read_line_marker(std::string_view line, Token& place) {
  int number = 0;
  const std::size_t open = line.find('"'), close = line.rfind('"');
  if (!line.starts_with("# ") || open == close ||
      std::from_chars(&line[2], &line[open], number).ec != std::errc())
    return;
  const std::string_view file = line.substr(open + 1, close - open - 1),
                         flags = line.substr(close + 1);
  if (flags.starts_with(" 1 3")) system_headers_.insert(file);
  if (flags.starts_with(" 1") && file.starts_with('/') && is_authors(place.file))
    foreign_headers_.push_back({.text = file, .file = place.file, .line = place.line});
  place.file = file;
  place.line = std::clamp(number, 0, 1 << 30) - 1;
}

Tokens::Tokens(std::string_view text, std::string_view precompiled, Directives directives) {
  if (!precompiled.empty()) left_out_.push_back(precompiled);
  Token place{{}, "", 1};
  bool in_authors_file = true;
  for (bool line_start = true; !text.empty();) {
    std::size_t length = 1;
    if (text[0] != '\n' && line_start && (text[0] == '#' || !in_authors_file)) {
      length = std::min(text.find('\n'), text.size());
      const bool is_directive =
          text.starts_with("#pragma omp ") || text.starts_with("#pragma acc ");
      if (is_directive && in_authors_file && directives == Directives::kept) {
        tokens_.push_back({text.substr(0, length), place.file, place.line});
      } else if (text[0] == '#') {
        read_line_marker(text.substr(0, length), place);
        in_authors_file = is_authors(place.file);
      } else if (!left_out_.empty() && left_out_.back().end() + 1 == text.begin()) {
        left_out_.back() = {left_out_.back().begin(), text.begin() + length};
      } else {
        left_out_.push_back(text.substr(0, length));
      }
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

bool Tokens::headers_mention(std::string_view word) const {
  for (const std::string_view part : left_out_) {
    for (std::size_t at = part.find(word); at != nowhere; at = part.find(word, at + 1)) {
      const std::size_t end = at + word.size();
      if ((at == 0 || !in_word(part[at - 1])) && (end == part.size() || !in_word(part[end])))
        return true;
    }
  }
  return false;
}

std::size_t Tokens::after_angles(std::size_t index) const {
  int depth = 0;
  do {
    if ((*this)[index] == "<") ++depth;
    if ((*this)[index] == ">") --depth;
    index = after(index);
  } while (depth > 0 && index < size() && (*this)[index] != ";");
  return index;
}

std::string Tokens::spelled(std::size_t begin, std::size_t end) const {
  std::string text;
  for (std::size_t t = begin; t < std::min(end, size()); ++t) {
    text += tokens_[t].text;
    if (!touches_next(t)) text += ' ';
  }
  std::ranges::replace(text, '\n', ' ');
  return text;
}

const Token& Tokens::operator[](std::size_t index) const {
  static const Token none;
  return index < size() ? tokens_[index] : none;
}

}  // namespace gpulab
