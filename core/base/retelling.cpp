// A text fits a message if it has the message's pieces in order. What lies between them are the
// values of the gaps, which are retold in turn, as one message is often put into another. A text
// that fits none is cut into lines, and a line into the longest runs of sentences that do.
#include "base/retelling.hpp"

#include <array>
#include <cctype>

#include "base/translation.hpp"

namespace gpulab {
namespace {

// Longer text is another program's output.
constexpr std::size_t longest_message = 2500, most_sentences = 20;

constexpr std::array between_messages = {". ", ": ", "; "};
constexpr std::array translations_of_those = {msgid("{sentence}. {next}"), msgid("{label}: {text}"),
                                              msgid("{clause}; {next}")};

std::optional<GapValues> values_in(std::string_view text, const Gaps& message) {
  const std::string &first = message.pieces.front(), &last = message.pieces.back();
  if (message.names.empty()) return text == first ? std::optional(GapValues()) : std::nullopt;
  if (text.size() < first.size() + last.size() || !text.starts_with(first) || !text.ends_with(last))
    return std::nullopt;
  text = text.substr(first.size(), text.size() - first.size() - last.size());
  GapValues values;
  for (std::size_t gap = 0; gap + 1 < message.names.size(); ++gap) {
    const std::string& next = message.pieces[gap + 1];
    const std::size_t end = text.find(next);
    if (end == std::string_view::npos) return std::nullopt;
    values[message.names[gap]] = text.substr(0, end);
    text.remove_prefix(end + next.size());
  }
  values[message.names.back()] = text;
  return values;
}

bool ends_with_digit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.back())) != 0;
}

// Of "  " or "run.yaml:3:1: ", which stays in front wherever a translation puts its gaps.
std::size_t margin_of(std::string_view line) {
  const std::size_t colon = line.find(": ");
  const bool has_place = colon != std::string_view::npos &&
                         ends_with_digit(line.substr(0, colon)) && line.find(':') < colon;
  return has_place ? colon + 2 : std::min(line.find_first_not_of(' '), line.size());
}

}  // namespace

void Retelling::add(const PoFile& catalog) {
  // A label, or a short piece with named gaps, could fit a user's own words.
  constexpr std::size_t least_weight_with_names = 16;
  const auto add_pattern = [&](const std::string& english, const std::string& translation,
                               bool is_count) {
    Pattern pattern{Gaps(english), Gaps(translation), 0, is_count};
    pattern.weight = join(pattern.english.pieces, "").size();
    const Strings& names = pattern.english.names;
    const bool has_names = !names.empty() && std::isdigit(names[0][0]) == 0;
    if (mentions(english, " ") && (!has_names || pattern.weight >= least_weight_with_names))
      patterns_.push_back(std::move(pattern));
  };
  for (const auto& [english, entry] : catalog.entries) {
    add_pattern(english, *catalog.find(english), !entry.plural.empty());
    add_pattern(entry.plural, entry.forms.back(), true);
  }
  std::ranges::stable_sort(patterns_, std::greater(), &Pattern::weight);
  for (std::size_t s = 0; s < between_messages.size(); ++s) {
    if (const std::string* joined = catalog.find(translations_of_those[s]))
      separators_.try_emplace(between_messages[s], join(Gaps(*joined).pieces, ""));
  }
}

std::optional<std::string> Retelling::of_one_message(std::string_view english) const {
  if (english.size() > longest_message || !mentions(english, " ")) return std::nullopt;
  for (const Pattern& pattern : patterns_) {
    std::optional<GapValues> values = values_in(english, pattern.english);
    if (!values || (pattern.is_count && values->contains("0") && !ends_with_digit(values->at("0"))))
      continue;
    // Several lines are several messages, unless one has those lines.
    const auto has_lines = [](std::string_view text) { return mentions(text, "\n"); };
    if (has_lines(english) && std::ranges::none_of(pattern.english.pieces, has_lines)) continue;
    for (auto& [name, value] : *values) value = of(value);
    return pattern.translation.filled(*values);
  }
  return std::nullopt;
}

std::string Retelling::of_line(std::string_view line) const {
  if (line.size() > longest_message) return std::string(line);
  if (const std::size_t margin = margin_of(line); margin > 0)
    return std::string(line.substr(0, margin)) + of_line(line.substr(margin));
  if (auto whole = of_one_message(line)) return *whole;
  std::vector<std::size_t> cuts;
  for (std::size_t at = line.size(); at-- > 0;) {
    if (has(between_messages, line.substr(at, 2))) cuts.push_back(at);
  }
  if (cuts.empty() || cuts.size() > most_sentences) return std::string(line);
  for (const std::size_t cut : cuts) {
    // A message may have its own full stop.
    if (const auto sentence = of_one_message(line.substr(0, cut + 1)))
      return fill_in("{0} {1}", {{"0", *sentence}, {"1", of_line(line.substr(cut + 2))}});
    if (const auto start = of_one_message(line.substr(0, cut)))
      return *start + separator_for(line.substr(cut, 2)) + of_line(line.substr(cut + 2));
  }
  const std::size_t cut = cuts.back();
  const std::string rest = of_line(line.substr(cut + 2));
  if (rest == line.substr(cut + 2)) return std::string(line);
  return std::string(line.substr(0, cut)) + separator_for(line.substr(cut, 2)) + rest;
}

std::string Retelling::separator_for(std::string_view english) const {
  const auto found = separators_.find(std::string(english));
  return found == separators_.end() ? std::string(english) : found->second;
}

std::string Retelling::of(std::string_view english) const {
  if (patterns_.empty()) return std::string(english);
  if (!mentions(english, "\n")) return of_line(english);
  if (auto whole = of_one_message(english)) return *whole;
  Strings lines = lines_of(english);
  for (std::string& line : lines) line = of_line(line);
  return join(lines, "\n") + (english.ends_with('\n') ? "\n" : "");
}

}  // namespace gpulab
