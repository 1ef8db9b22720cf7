// A sheet with an ID column beside its students is Canvas's, and any other is taken for Moodle's.
// The column for the scores is found by a list of rules, of which the first that fits exactly one
// column wins.
#include "course/grading/course_sheet.hpp"

#include <regex>
#include <set>

#include "base/error.hpp"

namespace gpulab {
namespace {

constexpr std::size_t longest_heading = 500;  // std::regex recurses once for each character
constexpr std::size_t most_name_columns = 5;  // names, ids and addresses come first in a row

// Canvas adds the assignment's number to its name.
std::string assignment_name(const std::string& heading) {
  return heading.size() > longest_heading
             ? heading
             : std::regex_replace(heading, std::regex(R"(\s*\(\d+\)$)"), "");
}

std::optional<double> number_or_none(const Sheet& sheet, std::size_t row, std::size_t column) {
  try {
    return sheet.number(row, column);
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Moodle's headings are in the teacher's language, but "Maximum grade" is the same in every row,
// and follows "Grade".
bool is_maximum(const Sheet& sheet, std::size_t column) {
  if (sheet.rows() < 2 || column >= sheet.columns() ||
      number_or_none(sheet, 1, column).value_or(0) <= 0)
    return false;
  for (std::size_t row = 2; row < sheet.rows(); ++row) {
    if (!sheet.text(row, 0).empty() && sheet.text(row, column) != sheet.text(1, column))
      return false;
  }
  return true;
}

std::optional<std::size_t> column_headed(const Sheet& sheet, const std::string& heading) {
  for (std::size_t c = 0; c < sheet.columns(); ++c) {
    if (lower(sheet.text(0, c)) == heading) return c;
  }
  return std::nullopt;
}

// In some languages Moodle's first column is headed ID too.
std::optional<std::size_t> canvas_id_column(const Sheet& sheet) {
  const auto column = column_headed(sheet, "id");
  return column == 1U || column_headed(sheet, "student") ? column : std::nullopt;
}

std::size_t find_column(const Sheet& sheet, bool is_canvas, const std::string& wanted,
                        const std::string& lab) {
  Strings headings;
  for (std::size_t c = 0; c < sheet.columns(); ++c) headings.push_back(sheet.text(0, c));
  using Rule = std::function<bool(std::size_t)>;
  const Rule is_named = [&](std::size_t c) {
    return lower(headings[c]) == lower(wanted) ||
           lower(assignment_name(headings[c])) == lower(wanted);
  };
  const Rule is_assignment = [&](std::size_t c) {
    return assignment_name(headings[c]) != headings[c];
  };
  const Rule is_for_lab = [&](std::size_t c) { return mentions(lower(headings[c]), lower(lab)); };
  const Rule is_grade = [&](std::size_t c) { return lower(headings[c]) == "grade"; };
  const Rule is_before_maximum = [&](std::size_t c) {
    return c > 1 && is_maximum(sheet, c + 1) && !is_maximum(sheet, c + 2);
  };
  std::vector<Rule> rules = {is_named};
  if (wanted.empty() && is_canvas) rules = {is_for_lab, is_assignment};
  if (wanted.empty() && !is_canvas) rules = {is_grade, is_before_maximum, is_for_lab};
  for (const Rule& rule : rules) {
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < headings.size(); ++c) {
      if (rule(c)) columns.push_back(c);
    }
    if (columns.size() == 1) return columns[0];
  }
  throw Error("{}: {} By its first row, its columns are: {}.", sheet.name(),
              wanted.empty() ? "say which column takes the scores, with --column."
                             : fmt::format("there is not exactly one column \"{}\".", wanted),
              join(headings));
}

// "Participant 123", in any language.
std::string digits_of(std::string text) {
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return text;
}

}  // namespace

CourseSheet::CourseSheet(const fs::path& file, const std::string& column, const std::string& lab)
    : sheet_(Sheet::read(file)),
      canvas_ids_(canvas_id_column(sheet_)),
      column_(find_column(sheet_, canvas_ids_.has_value(), column, lab)) {}

std::optional<double> CourseSheet::full_marks() const {
  if (!canvas_ids_)
    return is_maximum(sheet_, column_ + 1) ? sheet_.number(1, column_ + 1) : std::nullopt;
  const std::size_t names = column_headed(sheet_, "student").value_or(0);
  for (std::size_t row = 1; row < sheet_.rows(); ++row) {
    if (lower(sheet_.text(row, names)) == "points possible")
      return number_or_none(sheet_, row, column_);
  }
  return std::nullopt;
}

std::string CourseSheet::filled(const std::vector<Grade>& grades, std::optional<double> out_of,
                                const Warn& warn) const {
  // A student from a download is found by the system's id. One from a folder is found by a cell
  // that is the folder's name.
  std::map<std::string, std::set<std::size_t>> by_id, by_name;
  for (std::size_t row = 1; row < sheet_.rows(); ++row) {
    const std::string id =
        canvas_ids_ ? sheet_.text(row, *canvas_ids_) : digits_of(sheet_.text(row, 0));
    by_id[id].insert(row);
    for (std::size_t c = 0; c < std::min(column_, most_name_columns); ++c)
      by_name[lower(sheet_.text(row, c))].insert(row);
  }
  const double most = grades.at(0).most;
  if (const auto full = full_marks(); full && *full != out_of.value_or(most)) {
    warn(fmt::format("{} is out of {}, and the scores are out of {}. --out-of {} scales them.",
                     sheet_.name(), points_text(*full), points_text(out_of.value_or(most)),
                     points_text(*full)));
  }
  const double scale = out_of && most > 0 ? *out_of / most : 1;
  Sheet sheet = sheet_;
  for (const auto& grade : grades) {
    const std::set<std::size_t>& rows =
        grade.id.empty() ? by_name[lower(grade.student)] : by_id[grade.id];
    if (rows.size() != 1)
      warn(fmt::format("{} has {} for {}.", sheet_.name(), rows.empty() ? "no row" : "several rows",
                       grade.student));
    if (rows.size() == 1 && grade.score())
      sheet.set(*rows.begin(), column_, *grade.score() * scale);
  }
  return sheet.bytes();
}

}  // namespace gpulab
