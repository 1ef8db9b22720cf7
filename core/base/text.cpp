#include "base/text.hpp"

#include <openssl/sha.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>

namespace gpulab {

std::string some_of(Strings items) {
  constexpr std::size_t most_shown = 6;
  if (items.size() > most_shown) {
    items.resize(most_shown);
    items.back() = "...";
  }
  return join(items);
}

std::string shell_line(Strings words) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || mentions("-_=/.,:", {&c, 1});
  };
  for (auto& word : words) {
    if (word.empty() || !std::ranges::all_of(word, is_plain))
      word = '\'' + replace_all(word, "'", "'\\''") + '\'';
  }
  return join(words, " ");
}

std::string lower(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string trim(std::string_view text) {
  return boost::trim_copy(std::string(text), std::locale::classic());
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  boost::replace_all(text, from, to);
  return text;
}

Strings split(std::string_view text, std::string_view separators) {
  Strings parts;
  boost::split(parts, text, [&](char c) { return separators.find(c) != std::string_view::npos; });
  for (auto& part : parts) part = trim(part);
  std::erase(parts, "");
  return parts;
}

Strings lines_of(std::string_view text) {
  Strings lines;
  boost::split(lines, text, [](char c) { return c == '\n'; });
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  for (auto& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return lines;
}

std::string indent(std::string_view text, std::size_t spaces) {
  std::string indented;
  for (const auto& line : lines_of(text))
    indented += std::string(line.empty() ? 0 : spaces, ' ') + line + '\n';
  return indented;
}

std::size_t display_width(std::string_view text) {
  // fmt knows the widths, but shows them only in how much it pads.
  const std::size_t room = 2 * text.size() + 1;
  return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::erase(shown, '\r');
  // In UTF-8 the controls U+0080 to U+009F, of which U+009B stands for ESC [, have two bytes.
  for (std::size_t at = 0; (at = shown.find('\xc2', at)) < shown.size(); ++at) {
    if (const auto next = static_cast<unsigned char>(shown[at + 1]); next >= 0x80 && next < 0xa0)
      shown[at] = shown[at + 1] = '?';
  }
  std::ranges::replace_if(
      shown, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7f; }, '?');
  return shown;
}

std::string safe_name(std::string_view text) {
  std::string name(text);
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 0x7f || (!std::isalnum(c) && c != '.' && c != '-'); },
      '_');
  if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
  return name;
}

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace gpulab
