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

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

// The signs may also be two prices, or two variables of a shell.
bool is_formula_between_dollars(std::string_view tex, std::string_view after) {
  if (tex.back() == '\\' || after.substr(0, 1).find_first_of("0123456789") == 0) return false;
  const bool starts_as_price = std::isdigit(static_cast<unsigned char>(tex[0])) != 0;
  if (starts_as_price && !after.empty() && (is_letter_or_digit(after[0]) || after[0] == '\\') &&
      !mentions(tex, "\\"))
    return false;
  if (!is_blank(tex.front()) && !is_blank(tex.back())) return true;
  return tex.front() == ' ' && tex.back() == ' ' && !mentions(tex, "\n") &&
         tex.find_first_of("\\^_=") != std::string_view::npos;
}

// Word has no tags, and pandoc would drop them.
std::string with_tags_written_out(std::string_view tex) {
  static const QRegularExpression tag(R"(\\tag\*?\{([^{}]*)\})");
  return qt(trim(tex)).replace(tag, R"(\qquad\text{(\1)})").toStdString();
}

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
                         after = text.substr(end + close.size(), longest_formula);
  if (trim(tex).empty() || mentions(tex, "`") || mentions(tex, "\n\n") || mentions(tex, "~~~"))
    return std::nullopt;
  if (open == "$" && !is_formula_between_dollars(tex, after)) return std::nullopt;
  // Elsewhere \[1\] is a number in brackets.
  if (open == "\\[" && !(starts_line && trim(after.substr(0, after.find('\n'))).empty()))
    return std::nullopt;
  return Prose{
      .kind = open == "$$" || open == "\\[" ? Prose::Kind::shown_formula : Prose::Kind::formula,
      .text = std::string(text.substr(0, end + close.size())),
      .detail = with_tags_written_out(tex)};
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

// The length of what the pattern matches at the very start.
std::size_t length_of(const QRegularExpression& pattern, std::string_view text) {
  constexpr std::size_t longest = 500;
  return pattern.match(qt(std::string(text.substr(0, longest)))).captured().toStdString().size();
}

// A screenshot's name has spaces, which end an address unless it is in angle brackets.
std::size_t length_of_spaced_name(std::string_view before, std::string_view text) {
  static const QRegularExpression name(
      R"(^(?=[^\n)]* )([^<>()\n]|\([^()\n]*\))*\.(png|jpe?g|gif|svg)(?=\)))",
      QRegularExpression::CaseInsensitiveOption);
  return before.ends_with("](") ? length_of(name, text) : 0;
}

std::optional<Prose> to_hide(std::string_view before, std::string_view text, bool starts_line) {
  static const QRegularExpression windows_path(R"(^:\\[^\s`|)\]"'<>]*[\w\\])"),
      obsidian_picture(R"(^!\[\[[^\]\n]+\]\])");
  const auto start = [&](std::size_t length) { return std::string(text.substr(0, length)); };
  if (const std::size_t name = length_of_spaced_name(before, text); name > 0)
    return Prose{.text = start(name)};
  if (const std::string_view qualifier = cuda_qualifier_at(text); !qualifier.empty())
    return Prose{.kind = Prose::Kind::code, .text = std::string(qualifier)};
  if (!before.empty() && is_product(before.back(), text)) return Prose{.text = "*"};
  const bool follows_a_drive =
      !before.empty() && std::isupper(static_cast<unsigned char>(before.back())) != 0;
  if (const std::size_t path =
          follows_a_drive && text.starts_with(":\\") ? length_of(windows_path, text) : 0;
      path > 0)
    return Prose{.text = start(path)};
  if (const std::size_t link = text.starts_with("![[") ? length_of(obsidian_picture, text) : 0;
      link > 0) {
    const std::string name(text.substr(3, link - 5));
    return Prose{.kind = Prose::Kind::picture,
                 .text = start(link),
                 .detail = name.substr(0, name.find('|'))};
  }
  return formula_at(text, starts_line);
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
    const std::optional<Prose> hidden = to_hide(shielded, rest, starts_line);
    // What a backslash escapes starts no formula.
    const bool is_a_pair =
        rest.starts_with("\\$") || rest.starts_with("\\\\") || rest.starts_with("**");
    const std::size_t plain_length = is_a_pair ? 2 : 1,
                      length = hidden ? hidden->text.size() : plain_length;
    // Stars beside Chinese punctuation would not count, as in **目的：**掌握. Beside a mark they
    // do.
    const bool is_bold = !hidden && rest.starts_with("**");
    const bool follows_chinese = is_bold && !shielded.empty() && is_beyond_ascii(shielded.back());
    if (follows_chinese || (starts_line && would_be_hidden(rest, used))) shielded += mark_for({});
    shielded += hidden ? mark_for(*hidden) : std::string(rest.substr(0, length));
    if (is_bold && rest.size() > length && is_beyond_ascii(rest[length])) shielded += mark_for({});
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
