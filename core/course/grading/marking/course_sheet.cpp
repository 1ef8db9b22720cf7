// A sheet with an ID column beside its students is Canvas's, and any other is taken for Moodle's.
// The column for the scores is found by a list of rules, of which the first that fits exactly one
// column wins.
#include "course/grading/marking/course_sheet.hpp"

#include <set>

#include "base/regex.hpp"
#include "base/units.hpp"
#include "course/encoding.hpp"

namespace gpulab {
namespace {

constexpr std::size_t longest_heading = 500;  // std::regex recurses once for each character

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

std::size_t find_column(const Sheet& sheet, bool is_canvas, const std::string& wanted,
                        const std::string& lab) {
  if (!is_ascii(wanted)) sheet.require_encoding("to find the column");
  Strings headings;
  for (std::size_t c = 0; c < sheet.columns(); ++c) headings.push_back(sheet.text(0, c));
  using Rule = std::function<bool(std::size_t)>;
  const Rule is_named = [&](std::size_t c) {
    return loose_name(headings[c]) == loose_name(wanted) ||
           loose_name(assignment_name(headings[c])) == loose_name(wanted) ||
           headings[c].ends_with('(' + wanted + ')');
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
  std::vector<std::size_t> columns;
  for (const Rule& rule : rules) {
    columns.clear();
    for (std::size_t c = 0; c < headings.size(); ++c) {
      if (rule(c)) columns.push_back(c);
    }
    if (columns.size() == 1) return columns[0];
  }
  throw Error("{}: {} By its first row, its columns are: {}.", sheet.name(),
              wanted.empty() ? "say which column takes the scores, with --column."
                             : fmt::format("{} column is called \"{}\".",
                                           columns.empty() ? "no" : "more than one", wanted),
              as_utf8(join(headings)));
}

bool is_moodles_grade(const Sheet& sheet, std::size_t column) {
  return lower(sheet.text(0, column)) == "grade" &&
         lower(sheet.text(0, column + 1)) == "maximum grade";
}

std::optional<std::size_t> points_possible_row(const Sheet& sheet) {
  const std::size_t names = column_headed(sheet, "student").value_or(0);
  for (std::size_t row = 1; row < sheet.rows(); ++row) {
    if (lower(sheet.text(row, names)) == "points possible") return row;
  }
  return std::nullopt;
}

}  // namespace

CourseSheet::CourseSheet(const fs::path& file, const SheetOptions& options, const std::string& lab)
    : sheet_(Sheet::read(file, options.encoding)),
      out_of_(options.out_of),
      is_canvas_(canvas_id_column(sheet_).has_value()),
      column_(find_column(sheet_, is_canvas_, options.column, lab)),
      is_guessed_(options.column.empty() && !is_moodles_grade(sheet_, column_)) {}

std::string CourseSheet::heading() const { return as_utf8(sheet_.text(0, column_)); }

std::optional<double> CourseSheet::full_marks() const {
  if (!is_canvas_)
    return is_maximum(sheet_, column_ + 1) ? sheet_.number(1, column_ + 1) : std::nullopt;
  const auto row = points_possible_row(sheet_);
  return row ? number_or_none(sheet_, *row, column_) : std::nullopt;
}

std::vector<RowMatch> CourseSheet::match(const std::vector<Claimant>& claimants, Naming naming,
                                         const Warn& warn) const {
  if (naming == Naming::canvas_anonymous)
    throw Error(
        "the download is anonymous, and no sheet of Canvas's has its ids. Enter the scores from "
        "grades.csv in SpeedGrader, or download it again once the names are shown.");
  const bool is_moodles =
      !is_canvas_ && is_maximum(sheet_, column_ + 1) && !number_or_none(sheet_, 1, 0);
  if (naming == Naming::canvas && is_moodles)
    throw Error("{} is Moodle's, and the download is Canvas's. Their ids mean different students.",
                sheet_.name());
  if (naming == Naming::moodle && is_canvas_ && points_possible_row(sheet_))
    throw Error("{} is Canvas's, and the download is Moodle's. Their ids mean different students.",
                sheet_.name());
  std::vector<RowMatch> matches = match_rows(sheet_, column_, claimants, naming);
  // Canvas's download has a group's name beside a member's id, so that proves nothing.
  for (std::size_t c = 0; c < claimants.size(); ++c) {
    const auto& [student, has_handed_in] = claimants[c];
    RowMatch& found = matches[c];
    if (student.id.empty() || found.rows.empty() || found.is_team || (has_handed_in && is_canvas_))
      continue;
    const SheetEntry row = entry(found.rows[0]);
    if (row.could_be_called(student.name)) continue;
    if (has_handed_in) {
      warn(fmt::format("{}: \"{}\" has the id of {}. Is this the same assignment's sheet?",
                       sheet_.place(found.rows[0]), row.name, student.label));
    } else {  // its id was typed
      found = {.why_none =
                   fmt::format("\"{}\" under the id {}, and so no row", row.name, student.id)};
    }
  }
  return matches;
}

// Among them may be a member of a group, whom the download does not name.
void CourseSheet::name_rows_left(const std::vector<RowMatch>& matches, const Warn& warn) const {
  std::set<std::size_t> taken;
  for (const RowMatch& match : matches) taken.insert(match.rows.begin(), match.rows.end());
  Strings names;
  for (std::size_t row = 1; row < sheet_.rows(); ++row) {
    if (taken.contains(row)) continue;
    const SheetEntry left = entry(row);
    if (!left.identifier.empty())
      names.push_back(as_utf8(left.name.empty() ? left.identifier : left.name));
  }
  if (!names.empty())
    warn(fmt::format("Left as they were, with no submission or partner: {}.", join(names, "; ")));
}

std::string CourseSheet::filled(const std::vector<Grade>& grades,
                                const std::vector<RowMatch>& matches, const Warn& warn) const {
  const double most = grades.at(0).most, top = out_of_.value_or(most);
  const std::optional<double> full = full_marks();
  if (full && *full != top) {
    warn(fmt::format("{} is out of {}, and the scores are out of {}. --out-of {} scales them.",
                     sheet_.name(), points_text(*full), points_text(top), points_text(*full)));
  }
  Sheet sheet = sheet_;
  Strings replaced, out_of_range, locked;
  std::int64_t written = 0, pending = 0;
  for (std::size_t g = 0; g < grades.size(); ++g) {
    const std::string& label = grades[g].student.label;
    if (!matches[g].why_none.empty())
      warn(fmt::format("{} has {} for {}.", sheet_.name(), matches[g].why_none, label));
    pending += grades[g].score() ? 0 : std::ssize(matches[g].rows);
    if (!grades[g].score()) continue;
    const double score = grades[g].earned * (most > 0 ? top / most : 1);
    for (const std::size_t row : matches[g].rows) {
      const std::string before = sheet_.text(row, column_);
      const std::optional<double> mark = number_or_none(sheet_, row, column_);
      if (!mark && !before.empty() && before != "-") {
        warn(fmt::format("{}: \"{}\" is left as it is for {}.", sheet_.place(row), as_utf8(before),
                         label));
        continue;
      }
      if (mark && points_text(*mark) != points_text(score))
        replaced.push_back(
            fmt::format("{} ({} to {})", label, points_text(*mark), points_text(score)));
      if (!is_canvas_ && full && (score < 0 || score > *full + 0.005))
        add_once(out_of_range, label);
      if (entry(row).is_locked) add_once(locked, label);
      sheet.set(row, column_, score);
      ++written;
    }
  }
  if (is_guessed_ && !replaced.empty())
    throw Error(
        "{} is not filled in. The column \"{}\" is only a guess, and has other marks in it: {}. "
        "Name the right one with --column, even if it is this.",
        sheet_.name(), heading(), some_of(replaced));
  warn(fmt::format("Filled in the column \"{}\" of {}{}: {}{}.", heading(), sheet_.name(),
                   is_guessed_ ? " (a guess; --column names another)" : "",
                   plural(written, "score"),
                   pending > 0 ? fmt::format(", and {} pending", pending) : ""));
  if (!replaced.empty())
    warn(fmt::format("That changes {}: {}.", plural(std::ssize(replaced), "mark"), join(replaced)));
  if (!out_of_range.empty())
    warn("Moodle passes over a score outside its range in silence. That is so for: " +
         join(out_of_range));
  if (!locked.empty()) warn("Moodle does not let these grades be changed: " + join(locked));
  name_rows_left(matches, warn);
  return sheet.bytes();
}

}  // namespace gpulab
