// A number is read in two steps. Separators between digits are taken out, and refused where they
// could mean two things. What is left must be [sign] decimal [^ power] [k, M, G, Ki, Mi or Gi]. It
// is worked out in long double, which holds every 64-bit integer.
#include "config/numbers.hpp"

#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

constexpr std::size_t longest_number = 64;  // std::regex recurses once for each character

[[noreturn]] void fail_not_a_number(const std::string& text) {
  throw Error("\"{}\" is not a number. Numbers look like 1000, 1e6, 2^20, 1_000_000 or 1M.",
              text.substr(0, longest_number));
}

std::string without_commas(const std::string& text, bool whole) {
  if (!mentions(text, ",")) return text;
  const std::string joined = replace_all(text, ",", "");
  if (!has_thousands_commas(text)) {
    throw Error(
        "\"{}\" is not one number. Write a list in brackets, [1, 2], and decimals with a point, "
        "0.5.",
        text);
  }
  // No item of a list starts with 0, and no decimal has two commas.
  if (mentions(text, ",0") && (whole || joined.size() + 1 < text.size())) return joined;
  throw Error("\"{}\" can be read in two ways. Write {} for one number, or {}.", text, joined,
              whole ? translatable("[{}] for a list", replace_all(text, ",", ", "))
                    : translatable("{} for a decimal", replace_all(text, ",", ".")));
}

double seconds_in(const std::string& unit) {
  if (unit == "ms") return 1e-3;
  if (unit.starts_with('m')) return 60;
  return unit.starts_with('h') ? 3600 : 1;
}

long double parse_number(const std::string& typed, bool whole) {
  static const std::regex grouped(R"([-+]?\d{1,3}([ ']\d{3})+)"),
      dotted(R"([-+]?[1-9]\d{0,2}(\.\d{3})+)");
  static const std::regex form(
      R"(([-+]?)((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?: ?(?:\^|\*\*) ?(-?\d+))? ?([kmg]i?)?)");
  static const std::map<std::string, long double> factors = {
      {"", 1},         {"k", 1e3L},     {"m", 1e6L},    {"g", 1e9L},
      {"ki", 0x1p10L}, {"mi", 0x1p20L}, {"gi", 0x1p30L}};
  if (typed.size() > longest_number) fail_not_a_number(typed);
  std::string text = replace_all(without_commas(trim(typed), whole), "_", "");
  if (std::regex_match(text, grouped)) text = replace_all(replace_all(text, " ", ""), "'", "");
  if (whole && std::regex_match(text, dotted)) {
    throw Error("\"{}\" can be read in two ways. Write {} if the points separate thousands.", text,
                replace_all(text, ".", ""));
  }
  if (!whole && text.ends_with('m'))
    throw Error("\"{}\" can be read in two ways. Write e-3 for milli, or M for millions.", text);
  text = lower(text);
  std::smatch match;
  if (!std::regex_match(text, match, form)) fail_not_a_number(typed);
  long double value = std::strtold(match.str(2).c_str(), nullptr);
  if (match[3].matched) value = std::pow(value, std::strtold(match.str(3).c_str(), nullptr));
  value *= factors.at(match[4]) * (match[1] == "-" ? -1 : 1);
  if (!std::isfinite(static_cast<double>(value))) throw Error("{} is too large.", typed);
  return value;
}

}  // namespace

double parse_ratio(const std::string& text) {
  return mentions(text, "%") ? parse_fraction(text) : parse_real(text);
}

bool has_thousands_commas(const std::string& text) {
  static const std::regex form(R"([-+]?[1-9]\d{0,2}(,\d{3})+)");
  return text.size() <= longest_number && std::regex_match(text, form);
}

double parse_real(const std::string& text) {
  return static_cast<double>(parse_number(text, false));
}

std::int64_t parse_integer(const std::string& text) {
  const long double value = parse_number(text, true);
  if (std::abs(value) >= 0x1p63L) throw Error("{} is too large.", text);
  // 1.1M is whole, though 1.1 has no exact binary form.
  if (std::abs(value - std::round(value)) > 1e-17L * std::abs(value))
    throw Error("{} is not a whole number.", text);
  return std::llround(value);
}

double parse_seconds(const std::string& text) {
  static const std::regex form(R"((.*?) ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?))");
  const std::string folded = lower(trim(text));
  std::smatch match;
  if (folded.size() > longest_number || !std::regex_match(folded, match, form))
    return parse_real(text);
  return parse_real(match[1]) * seconds_in(match[2]);
}

double parse_fraction(const std::string& text) {
  const std::string bare = trim(text);
  if (bare.ends_with('%')) return parse_real(bare.substr(0, bare.size() - 1)) / 100;
  const double fraction = parse_real(bare);
  if (fraction >= 1) throw Error("\"{0}\" needs its sign: write {0}%.", bare);
  return fraction;
}

}  // namespace gpulab
