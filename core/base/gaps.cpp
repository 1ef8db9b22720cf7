#include "base/gaps.hpp"

#include <cctype>

namespace gpulab {
namespace {

// By the first of its three bytes in UTF-8: a Chinese or Japanese character, or a full-width mark.
bool starts_with_ideograph(std::string_view text) {
  return !text.empty() && mentions("\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xef", text.substr(0, 1));
}
bool ends_with_ideograph(std::string_view text) {
  return text.size() >= 3 && starts_with_ideograph(text.substr(text.size() - 3));
}

// Chinese has a space beside a gap for a name or a number, and wants none if Chinese goes into it.
void add_text(std::string& text, std::string_view more) {
  if (more.starts_with(' ') && ends_with_ideograph(text) && starts_with_ideograph(more.substr(1)))
    more.remove_prefix(1);
  if (text.ends_with(' ') && ends_with_ideograph({text.data(), text.size() - 1}) &&
      starts_with_ideograph(more))
    text.pop_back();
  text += more;
}

}  // namespace

Gaps::Gaps(std::string_view message) : pieces(1) {
  const auto is_in_gap = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == ':' || c == '.';
  };
  for (int unnamed = 0; !message.empty();) {
    const std::string_view inside(message.begin() + 1,
                                  message[0] == '{'
                                      ? std::ranges::find_if_not(message.substr(1), is_in_gap)
                                      : message.begin() + 1);
    if (message.starts_with("{{") || message.starts_with("}}")) {  // as fmt writes a brace
      pieces.back() += message[0];
      message.remove_prefix(2);
    } else if (message[0] == '{' && message.substr(1 + inside.size()).starts_with('}')) {
      const std::string_view name = inside.substr(0, inside.find(':'));  // a format may follow
      names.push_back(name.empty() ? std::to_string(unnamed++) : std::string(name));
      pieces.emplace_back();
      message.remove_prefix(inside.size() + 2);
    } else {
      pieces.back() += message[0];
      message.remove_prefix(1);
    }
  }
}

std::string Gaps::filled(const GapValues& values) const {
  std::string text = pieces[0];
  for (std::size_t gap = 0; gap < names.size(); ++gap) {
    const auto value = values.find(names[gap]);
    add_text(text, value == values.end() ? '{' + names[gap] + '}' : value->second);
    add_text(text, pieces[gap + 1]);
  }
  return text;
}

}  // namespace gpulab
