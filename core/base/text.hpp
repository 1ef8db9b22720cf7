#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

using Strings = std::vector<std::string>;

template <class Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  return fmt::format("{}", fmt::join(items, separator));
}

// The `name` of each item, for messages that list the valid choices.
template <class Range>
Strings names_of(const Range& items) {
  Strings names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

template <class Range>
auto* find_named(Range& items, std::string_view name) {
  const auto found =
      std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

template <class Range, class T>
bool has(const Range& items, const T& value) {
  return std::find(items.begin(), items.end(), value) != items.end();
}

template <class T>
void add_once(std::vector<T>& items, const T& value) {
  if (!has(items, value)) items.push_back(value);
}

template <class T>
void append(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// "a, b, c, d, e, ...", for a message about a list that may be long.
std::string some_of(Strings items);

// What a shell reads as exactly these words.
std::string shell_line(Strings words);

std::string lower(std::string_view text);
std::string trim(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
// The parts between any of the separators, trimmed, without the empty ones.
Strings split(std::string_view text, std::string_view separators);
Strings lines_of(std::string_view text);
std::string indent(std::string_view text, std::size_t spaces);

// Columns in a terminal, where Chinese takes two.
std::size_t display_width(std::string_view text);
// Replaces the control characters with which text from a file could drive a terminal.
std::string printable(std::string_view text);
// Only letters, digits, '.', '-' and '_', for file names made from users' text.
std::string safe_name(std::string_view text);

std::string sha256(std::string_view bytes);

}  // namespace gpulab
