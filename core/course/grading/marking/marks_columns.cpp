#include "course/grading/marking/marks_columns.hpp"

#include "config/yaml.hpp"
#include "course/encoding.hpp"

namespace gpulab {
namespace {

Moment moment_in(const Sheet& sheet, std::size_t row, std::size_t column,
                 const char* or_else = "") {
  const std::string text = sheet.words(row, column);
  try {
    return parse_moment(text);
  } catch (const Error& error) {
    throw Error("{}: in the column {}: {}{}", sheet.place(row), sheet.text(0, column), error.what(),
                or_else);
  }
}

// "2" or "2 days". None if it is anything else.
std::optional<double> days_in(const std::string& cell) {
  const std::string number =
      trim(replace_all(replace_all(replace_all(lower(cell), "days", ""), "day", ""), ",", "."));
  const bool is_plain = !number.empty() && number.size() < 8 &&
                        std::isdigit(static_cast<unsigned char>(number[0])) != 0 &&
                        number.find_first_not_of("0123456789.") == std::string::npos &&
                        std::ranges::count(number, '.') <= 1;
  // A spreadsheet's own number for a date is some tens of thousands.
  constexpr double most_days = 400;
  return is_plain && std::stod(number) <= most_days ? std::optional(std::stod(number))
                                                    : std::nullopt;
}

double required_days(const Sheet& sheet, std::size_t row, std::size_t column) {
  if (const auto days = days_in(sheet.text(row, column))) return *days;
  throw Error("{}: in the column {}: \"{}\" is no number of days.", sheet.place(row),
              sheet.text(0, column), as_utf8(sheet.text(row, column)));
}

void read_cell(const Sheet& sheet, std::size_t row, std::size_t column, const std::string& meaning,
               Marks& marks) {
  if (meaning == "comment") {
    marks.comment = sheet.words(row, column);
  } else if (meaning == "alias") {
    marks.alias = sheet.words(row, column);
  } else if (meaning == "partner") {
    sheet.words(row, column);  // which throws if a name cannot be read
    marks.partner = sheet.identity(row, column);
  } else if (meaning == "handed_in") {
    marks.handed_in = moment_in(sheet, row, column);
  } else if (meaning == "days_late") {
    marks.days_late = required_days(sheet, row, column);
  } else if (meaning == "late_days") {
    marks.late_days = required_days(sheet, row, column);
  } else if (meaning == "extension") {
    marks.extension_days = days_in(sheet.text(row, column));
    if (!marks.extension_days)
      marks.own_deadline = moment_in(sheet, row, column, " Or give a number of days.");
  } else if (meaning == "extra") {
    marks.extra += sheet.number(row, column).value_or(0);
  } else if (meaning == "own_extra") {
    marks.own_extra = sheet.number(row, column).value_or(0);
  } else if (meaning == "score") {
    marks.score = sheet.number(row, column);
  } else {
    marks.parts[meaning] = sheet.number(row, column).value_or(0);
  }
}

}  // namespace

Strings marks_headings() {
  return {"student", "id",        "extra",     "score",     "comment",   "partner",
          "alias",   "handed_in", "days_late", "extension", "late_days", "own_extra"};
}

MarksColumns::MarksColumns(const Sheet& sheet, const MarksOptions& options) {
  Strings known = options.parts;
  append(known, names_of(options.rules.marked));
  append(known, marks_headings());
  const Strings of_lateness = {"handed_in", "days_late", "extension", "late_days"};
  for (std::size_t column = 0; column < sheet.columns(); ++column) {
    const std::string heading = sheet.text(0, column);
    const auto found = std::ranges::find_if(known, [&](const std::string& name) {
      return same_name(composed(name), composed(heading));
    });
    std::string meaning = lower(heading).starts_with("extra") ? "extra" : "";
    if (found != known.end()) meaning = *found;
    if (has(of_lateness, meaning) && !options.rules.late) {
      options.warn(
          fmt::format("{}: the column \"{}\" is not counted, since rules.yaml has no late rule.",
                      sheet.place(0), heading));
      meaning.clear();
    } else if (meaning.empty() && !heading.empty()) {
      options.warn(
          fmt::format("{}: the column \"{}\" is not counted. Those that are: {}, and any that "
                      "starts with extra.",
                      sheet.place(0), as_utf8(heading), join(known)));
    }
    if (!meaning.empty() && meaning != "extra" && has(meanings_, meaning))
      throw Error("{}: the column {} is there twice", sheet.place(0), meaning);
    meanings_.push_back(meaning);
  }
  if (!find("student"))
    throw Error("{}: there is no column \"student\". The first row must be the header.",
                sheet.place(0));
}

std::optional<std::size_t> MarksColumns::find(const std::string& heading) const {
  const auto found = std::ranges::find(meanings_, heading);
  if (found == meanings_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - meanings_.begin());
}

std::size_t MarksColumns::require(Sheet& sheet, const std::string& heading) {
  if (const auto column = find(heading)) return *column;
  meanings_.push_back(heading);
  return sheet.add_column(heading);
}

Marks MarksColumns::marks_in(const Sheet& sheet, std::size_t row) const {
  Marks marks{.place = sheet.place(row)};
  for (std::size_t column = 0; column < meanings_.size(); ++column) {
    const std::string& meaning = meanings_[column];
    if (meaning.empty() || meaning == "student" || meaning == "id" ||
        sheet.text(row, column).empty())
      continue;
    read_cell(sheet, row, column, meaning, marks);
    marks.is_blank = false;
  }
  return marks;
}

}  // namespace gpulab
