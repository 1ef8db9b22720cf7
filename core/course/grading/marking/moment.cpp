#include "course/grading/marking/moment.hpp"

#include <array>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"

namespace gpulab {
namespace {

using std::chrono::hours, std::chrono::minutes;

constexpr const char* how_to_write = "Write it as 2026-10-05 23:59.";

template <std::size_t Count>
std::optional<int> number_among(const std::array<std::string_view, Count>& names,
                                const std::string& word) {
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<int>(found - names.begin()) + 1);
}

std::optional<int> month_called(const std::string& word) {
  constexpr std::array<std::string_view, 12> months = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  return number_among(months, word);
}

bool is_filler(const std::string& word) {
  constexpr std::array<std::string_view, 7> days = {"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};
  return word == "at" || word == "t" || word.starts_with("星期") || number_among(days, word);
}

std::optional<std::chrono::sys_days> valid_day(int year, int month, int day) {
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month),
                                         std::chrono::day(day)};
  const bool is_valid = year >= 2000 && month <= 12 && day <= 31 && date.ok();
  return is_valid ? std::optional(std::chrono::sys_days(date)) : std::nullopt;
}

std::optional<std::chrono::sys_days> day_in(std::string text, const std::string& whole) {
  for (const char* mark : {"年", "月", "日 "}) text = replace_all(text, mark, " ");
  if (text.ends_with('t') && text.size() > 1 &&
      std::isdigit(static_cast<unsigned char>(text[text.size() - 2])) != 0)
    text.pop_back();
  std::vector<int> numbers;
  std::optional<int> month;
  for (const auto& word : split(text, " ,./-")) {
    if (word.size() <= 4 && word.find_first_not_of("0123456789") == std::string::npos) {
      numbers.push_back(std::stoi(word));
    } else if (!month && month_called(word)) {
      month = month_called(word);
    } else if (!is_filler(word)) {
      return std::nullopt;
    }
  }
  if (month) return numbers.size() == 2 ? valid_day(numbers[1], *month, numbers[0]) : std::nullopt;
  if (numbers.size() != 3) return std::nullopt;
  if (const auto year_first = valid_day(numbers[0], numbers[1], numbers[2])) return year_first;
  const auto day_first = valid_day(numbers[2], numbers[1], numbers[0]);
  if (mentions(text, ".")) return day_first;  // nobody puts the month first among dots
  const auto month_first = valid_day(numbers[2], numbers[0], numbers[1]);
  if (day_first && month_first && day_first != month_first)
    throw Error(
        "\"{}\" could have the day or the month first. {} In a spreadsheet, keep that column as "
        "text.",
        whole, how_to_write);
  return day_first ? day_first : month_first;
}

}  // namespace

std::string Moment::text() const {
  const std::chrono::year_month_day date(day);
  std::string text =
      fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  if (time) text += fmt::format(" {:02}:{:02}", time->count() / 60, time->count() % 60);
  if (offset)
    text += fmt::format(" {}{:02}:{:02}", *offset < minutes(0) ? '-' : '+',
                        std::abs(offset->count()) / 60, std::abs(offset->count()) % 60);
  return text;
}

Moment parse_moment(const std::string& text) {
  constexpr std::size_t longest = 100;
  // The date; then hours, minutes, am or pm, and a zone with its sign, hours and minutes.
  static const std::regex pattern(
      R"((.*?)(?:(\d{1,2}):([0-5]\d)(?::[0-6]\d(?:\.\d+)?)? *([ap]m)? *(z|utc|gmt|(?:utc|gmt)?([+-])(\d\d?)(?::?(\d\d))?)?)?)");
  // Some systems put a narrow or a no-break space before PM.
  const std::string plain = replace_all(
      replace_all(lower(trim(text.substr(text.starts_with('\'') ? 1 : 0))), "\u202f", " "),
      "\u00a0", " ");
  std::smatch match;
  const bool has_form = plain.size() < longest && std::regex_match(plain, match, pattern);
  const auto day =
      has_form ? day_in(match.str(1) + (match[2].matched ? "" : " "), text) : std::nullopt;
  const auto number = [&](int group) {
    return has_form && match[group].matched ? std::stoi(match[group]) : 0;
  };
  if (!day || number(2) > (match[4].matched ? 12 : 23))
    throw Error("\"{}\" is no date and time. {}", text.substr(0, longest), how_to_write);
  Moment moment{.day = *day};
  const int hour = match[4].matched ? number(2) % 12 + (match[4] == "pm" ? 12 : 0) : number(2);
  if (match[2].matched) moment.time = hours(hour) + minutes(number(3));
  if (match[5].matched)
    moment.offset = (match[6] == "-" ? -1 : 1) * (hours(number(7)) + minutes(number(8)));
  return moment;
}

minutes time_past(const Moment& deadline, const Moment& moment) {
  if (moment.offset && !deadline.offset)
    throw Error("{} names its time zone, so the deadline in rules.yaml must too, as in {} +02:00.",
                moment.text(), deadline.text());
  const minutes shift = moment.offset ? *moment.offset - *deadline.offset : minutes(0);
  return (moment.day - deadline.day) + moment.time.value_or(minutes(0)) -
         deadline.time.value_or(minutes(0)) - shift;
}

}  // namespace gpulab
