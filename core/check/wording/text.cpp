#include "check/wording/text.hpp"

#include <stdexcept>

#include "base/units.hpp"
#include "base/words.hpp"
#include "check/wording/phrases.hpp"

namespace gpulab {
namespace {

Strings gaps_in(std::string_view words) {
  Strings names;
  for (auto open = words.find('{'); open != std::string_view::npos;
       open = words.find('{', open + 1))
    add_once(names, std::string(words.substr(open + 1, words.find('}', open) - open - 1)));
  return names;
}

std::string list_in_words(const Texts& items) {
  std::string list = in_words(items.at(0));
  for (std::size_t i = 1; i < items.size(); ++i) list = in_words(phrase::both(list, items[i]));
  return list;
}

std::string value_in_words(const Text::Value& value) {
  return std::visit(Overloaded{[](std::int64_t count) { return format_count(count); },
                               [](const std::string& text) { return text; },
                               [](const Place& place) {
                                 return place ? place->text() : in_words(phrase::unknown_line());
                               },
                               [](const Texts& items) { return list_in_words(items); }},
                    value);
}

}  // namespace

std::string in_words(const Text& text) {
  const Phrase& phrase = *text.phrase;
  const Strings gaps = gaps_in(phrase.plural ? phrase.plural : phrase.english);
  if (gaps.size() != text.values.size())
    throw std::logic_error(fmt::format("the wrong number of values for: {}", phrase.english));
  std::map<std::string, std::string> values;
  for (std::size_t gap = 0; gap < gaps.size(); ++gap)
    values[gaps[gap]] = value_in_words(text.values[gap]);
  const bool is_plural = phrase.plural && std::get<std::int64_t>(text.values.at(0)) != 1;
  return fill_in(is_plural ? phrase.plural : phrase.english, values);
}

std::string in_words(const Texts& lines) {
  Strings worded;
  for (const Text& line : lines) worded.push_back(in_words(line));
  return join(worded, "\n");
}

}  // namespace gpulab
