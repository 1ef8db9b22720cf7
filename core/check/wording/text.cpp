#include "check/wording/text.hpp"

#include <stdexcept>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "check/wording/phrases.hpp"

namespace gpulab {
namespace {

enum class Tongue : std::uint8_t { english, users };

std::string worded(const Text& text, Tongue tongue);

std::string list_in_words(const Texts& items, Tongue tongue) {
  std::string list = worded(items.at(0), tongue);
  for (std::size_t i = 1; i < items.size(); ++i)
    list = worded(phrase::both(list, items[i]), tongue);
  return list;
}

std::string value_in_words(const Text::Value& value, Tongue tongue) {
  return std::visit(Overloaded{[](std::int64_t count) { return format_count(count); },
                               [](const std::string& text) { return text; },
                               [&](const Place& place) {
                                 return place ? place->text()
                                              : worded(phrase::unknown_line(), tongue);
                               },
                               [&](const Texts& items) { return list_in_words(items, tongue); }},
                    value);
}

std::string worded(const Text& text, Tongue tongue) {
  const Phrase& phrase = *text.phrase;
  Strings gaps;
  for (const std::string& name : Gaps(phrase.plural ? phrase.plural : phrase.english).names)
    add_once(gaps, name);
  if (gaps.size() != text.values.size())
    throw std::logic_error(fmt::format("the wrong number of values for: {}", phrase.english));
  GapValues values;
  for (std::size_t gap = 0; gap < gaps.size(); ++gap)
    values[gaps[gap]] = value_in_words(text.values[gap], tongue);
  const std::int64_t count = phrase.plural ? std::get<std::int64_t>(text.values.at(0)) : 1;
  if (tongue == Tongue::english)
    return fill_in(count == 1 ? phrase.english : phrase.plural, values);
  // These gaps take messages from other parts of gpulab.
  for (const char* name : {"reason", "feature", "told", "fault", "failure"}) {
    if (values.contains(name)) values[name] = translated(values[name]);
  }
  return phrase.plural ? tr_count(phrase.english, phrase.plural, count, values)
                       : tr(phrase.english, values);
}

}  // namespace

std::string in_words(const Text& text) { return worded(text, Tongue::users); }
std::string in_english(const Text& text) { return worded(text, Tongue::english); }

std::string in_words(const Texts& lines) {
  Strings texts;
  for (const Text& line : lines) texts.push_back(in_words(line));
  return join(texts, "\n");
}

}  // namespace gpulab
