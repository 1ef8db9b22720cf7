#include "prose/shield.hpp"

#include <QRegularExpression>
#include <array>
#include <cctype>
#include <charconv>

#include "base/text.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

// A mark is a number between these two noncharacters, which Unicode keeps for such use.
constexpr std::string_view mark_start = "\xef\xb7\x90", mark_end = "\xef\xb7\x91";
constexpr std::size_t longest_formula = 4000;

bool is_blank(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }
bool is_letter_or_digit(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

// As pandoc has it, "$5 and $6" is none: no space lies inside a dollar sign, and no digit follows.
std::optional<Prose> formula_at(std::string_view text, bool starts_line) {
  using Signs = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Signs, 4> all_signs{
      {{"$$", "$$"}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]"}}};
  const auto* signs = std::ranges::find_if(
      all_signs, [&](const Signs& each) { return text.starts_with(each.first); });
  if (signs == all_signs.end()) return std::nullopt;
  const auto& [open, close] = *signs;
  const std::size_t end = text.substr(0, longest_formula).find(close, open.size());
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view tex = text.substr(open.size(), end - open.size()),
                         after = text.substr(end + close.size());
  if (trim(tex).empty() || mentions(tex, "`") || mentions(tex, "\n\n") || mentions(tex, "~~~"))
    return std::nullopt;
  if (open == "$" && (is_blank(tex.front()) || is_blank(tex.back()) || tex.back() == '\\' ||
                      after.find_first_of("0123456789") == 0))
    return std::nullopt;
  // Elsewhere \[1\] is a number in brackets.
  if (open == "\\[" && !(starts_line && trim(after.substr(0, after.find('\n'))).empty()))
    return std::nullopt;
  return Prose{
      .kind = open == "$$" || open == "\\[" ? Prose::Kind::shown_formula : Prose::Kind::formula,
      .text = std::string(text.substr(0, end + close.size())),
      .detail = trim(tex)};
}

std::string_view cuda_qualifier_at(std::string_view text) {
  constexpr std::array<std::string_view, 11> qualifiers{
      "__global__",      "__device__",  "__host__",     "__shared__",
      "__constant__",    "__managed__", "__restrict__", "__launch_bounds__",
      "__forceinline__", "__align__",   "__CUDA_ARCH__"};
  const auto* found = std::ranges::find_if(
      qualifiers, [&](std::string_view each) { return text.starts_with(each); });
  return found == qualifiers.end() ? "" : *found;
}

bool is_product(char before, std::string_view text) {
  return text.size() > 1 && text[0] == '*' &&
         (is_letter_or_digit(before) || before == ')' || before == ']') &&
         (is_letter_or_digit(text[1]) || text[1] == '(');
}

// A screenshot's name has spaces, which end an address unless it is in angle brackets.
std::size_t length_of_spaced_name(std::string_view before, std::string_view text) {
  static const QRegularExpression name(R"(^[^<>()\n]* [^<>()\n]*\.(png|jpe?g|gif|svg)(?=\)))",
                                       QRegularExpression::CaseInsensitiveOption);
  if (!before.ends_with("](")) return 0;
  return name.match(qt(std::string(text.substr(0, 500)))).captured().toStdString().size();
}

// The labels in brackets that are not followed by a colon.
QSet<QString> labels_used(const std::string& markdown) {
  static const QRegularExpression use(R"(\[([^\[\]\n]{1,200})\](?!:))");
  QSet<QString> labels;
  for (const auto& match : use.globalMatch(qt(markdown)))
    labels.insert(match.captured(1).toLower());
  return labels;
}

// Whether the parser would take the line for HTML, or for a definition that it does not show.
bool would_be_hidden(std::string_view text, const QSet<QString>& used) {
  if (text[0] == '<') return !text.starts_with("<!--");
  if (text[0] != '[') return false;
  const std::size_t end = text.substr(0, 1000).find(']');
  if (end == std::string_view::npos || !text.substr(end).starts_with("]:")) return false;
  const QString label = qt(std::string(text.substr(1, end - 1))).toLower();
  // A number or a footnote is a citation, and its line the reference.
  return !used.contains(label) || label.startsWith('^') || label.toInt() > 0;
}

}  // namespace

std::string Shield::mark_for(Prose hidden) {
  hidden_.push_back(std::move(hidden));
  return fmt::format("{}{}{}", mark_start, hidden_.size() - 1, mark_end);
}

std::string Shield::over(const std::string& markdown) {
  const std::string clean = replace_all(replace_all(markdown, mark_start, ""), mark_end, "");
  const QSet<QString> used = labels_used(clean);
  std::string shielded;
  bool starts_line = true;  // but for the marks of lists and quotes
  for (std::string_view rest = clean; !rest.empty();) {
    std::optional<Prose> hidden = formula_at(rest, starts_line);
    if (const std::string_view qualifier = cuda_qualifier_at(rest); !qualifier.empty())
      hidden = {.kind = Prose::Kind::code, .text = std::string(qualifier)};
    if (!shielded.empty() && is_product(shielded.back(), rest)) hidden = {.text = "*"};
    if (const std::size_t name = length_of_spaced_name(shielded, rest); name > 0)
      hidden = {.text = std::string(rest.substr(0, name))};
    // What a backslash escapes starts no formula.
    const std::size_t plain_length = rest.starts_with("\\$") || rest.starts_with("\\\\") ? 2 : 1;
    const std::size_t length = hidden ? hidden->text.size() : plain_length;
    if (starts_line && would_be_hidden(rest, used)) shielded += mark_for({});
    shielded += hidden ? mark_for(*hidden) : std::string(rest.substr(0, length));
    starts_line = rest[0] == '\n' ||
                  (starts_line && !hidden && mentions(" \t>-*+.)0123456789", rest.substr(0, 1)));
    rest.remove_prefix(length);
  }
  return shielded;
}

std::vector<Prose> Shield::parts_of(std::string_view text) const {
  std::vector<Prose> parts;
  for (std::size_t start = 0; (start = text.find(mark_start)) != std::string_view::npos;) {
    const std::size_t end = text.find(mark_end, start);
    std::size_t number = hidden_.size();
    std::from_chars(text.begin() + start + mark_start.size(), text.end(), number);
    if (end == std::string_view::npos || number >= hidden_.size()) break;  // typed as an entity
    parts.push_back({.text = std::string(text.substr(0, start))});
    parts.push_back(hidden_[number]);
    text.remove_prefix(end + mark_end.size());
  }
  parts.push_back({.text = std::string(text)});
  std::erase_if(parts, [](const Prose& part) { return part.text.empty(); });
  return parts;
}

std::string Shield::as_typed(std::string_view text) const {
  return Prose{.parts = parts_of(text)}.plain_text();
}

}  // namespace gpulab
