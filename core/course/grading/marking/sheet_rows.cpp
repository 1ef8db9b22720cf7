// A student from a download is found by the system's id, and one from a folder by a cell that is
// the folder's name. In Moodle's download of teams the number is the group's, and any participant
// may have the same; so teams are found by their names, and by nothing else.
#include "course/grading/marking/sheet_rows.hpp"

#include <set>

#include "course/encoding.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_name_columns = 6;  // names, ids and addresses come first in a row

using Rows = std::map<std::string, std::set<std::size_t>>;

// Moodle takes these out of a name that goes into a file's, and turns _ into a space.
std::string as_in_moodles_download(std::string name) {
  std::erase_if(name, [](char c) { return mentions("&<>\"`|':\\/", {&c, 1}); });
  return loose_name(join(split(name, " _"), " "));
}

// The same for "Lee, Ann" and "Ann Lee".
std::string sorted_words(const std::string& name) {
  Strings words = split(loose_name(name), " ,");
  std::ranges::sort(words);
  return join(words, " ");
}

// "Participant 123", in any language.
std::string participant_number(const std::string& text) {
  const std::size_t start = text.find_first_of("0123456789");
  const bool is_number = start != std::string::npos &&
                         text.find_first_not_of("0123456789", start) == std::string::npos;
  return is_number ? text.substr(start) : "";
}

class RowFinder {
 public:
  RowFinder(const Sheet& sheet, std::size_t score_column)
      : sheet_(sheet), score_column_(score_column) {
    const auto canvas_ids = canvas_id_column(sheet);
    const bool has_split_names = canvas_ids == 2U && !column_headed(sheet, "student");
    for (std::size_t row = 1; row < sheet.rows(); ++row) {
      by_id_[canvas_ids ? sheet.identity(row, *canvas_ids)
                        : participant_number(sheet.identity(row, 0))]
          .insert(row);
      for (std::size_t c = 0; c < std::min(score_column, most_name_columns); ++c) {
        by_name_[loose_name(sheet.identity(row, c))].insert(row);
        by_words_[sorted_words(sheet.text(row, c))].insert(row);
      }
      if (has_split_names)
        by_words_[sorted_words(sheet.text(row, 0) + ' ' + sheet.text(row, 1))].insert(row);
    }
  }

  // The group's heading is in the teacher's language. Where it is not one that we know, the column
  // is the one that holds the download's names, other than that of the full names.
  void look_for_teams(const std::vector<Claimant>& claimants) {
    std::optional<std::size_t> groups;
    for (const char* heading : {"group", "gruppe", "groupe", "grupo", "gruppo", "小组", "群組"}) {
      if (!groups) groups = column_headed(sheet_, heading);
    }
    std::set<std::string> names;
    std::size_t known_ids = 0, handed_in = 0;
    for (const auto& [student, has_handed_in] : claimants) {
      if (!has_handed_in) continue;
      names.insert(as_in_moodles_download(student.name));
      ++handed_in;
      known_ids += by_id_.count(student.id);
    }
    const bool has_ascii_names = std::ranges::all_of(names, is_ascii);
    if (!has_ascii_names && (groups || 2 * known_ids <= handed_in))
      sheet_.require_encoding("to match the names of teams");
    for (std::size_t c = 2; !groups && c < score_column_; ++c) {
      for (std::size_t row = 1; !groups && row < sheet_.rows(); ++row) {
        const std::string cell = as_in_moodles_download(sheet_.text(row, c));
        if (names.contains(cell) && cell != as_in_moodles_download(sheet_.text(row, 1))) groups = c;
      }
    }
    has_groups_ = groups.has_value();
    for (std::size_t row = 1; groups && row < sheet_.rows(); ++row)
      by_group_[as_in_moodles_download(sheet_.text(row, *groups))].insert(row);
  }

  RowMatch find(const Claimant& claimant) {
    const Student& student = claimant.student;
    if (has_groups_ && claimant.has_handed_in) {
      const auto team = by_group_.find(as_in_moodles_download(student.name));
      if (team != by_group_.end())
        return {.rows = {team->second.begin(), team->second.end()}, .is_team = true};
      if (!bears_name(by_id_[student.id], student.name))
        return {.why_none = "no group or participant of that name"};
    }
    if (!student.id.empty()) return only(by_id_[student.id]);
    if (!is_ascii(student.name)) sheet_.require_encoding("to match the names");
    const auto& same = by_name_[loose_name(student.name)];
    return only(same.empty() ? by_words_[sorted_words(student.name)] : same);
  }

 private:
  static RowMatch only(const std::set<std::size_t>& rows) {
    if (rows.size() == 1) return {.rows = {*rows.begin()}};
    return {.why_none = rows.empty() ? "no row" : "several rows"};
  }

  // Before Moodle 4.1 each member of a team has a folder, called GROUP-NAME. With blind marking the
  // name is the word of the first column.
  bool bears_name(const std::set<std::size_t>& rows, const std::string& name) const {
    if (rows.size() != 1) return false;
    const std::string wanted = as_in_moodles_download(name), first = sheet_.text(*rows.begin(), 0);
    const std::string full = as_in_moodles_download(sheet_.text(*rows.begin(), 1));
    const std::string blind =
        as_in_moodles_download(first.substr(0, first.find_first_of("0123456789")));
    return (!full.empty() && wanted.ends_with(full)) || (!blind.empty() && wanted.ends_with(blind));
  }

  const Sheet& sheet_;
  std::size_t score_column_;
  Rows by_id_, by_name_, by_words_, by_group_;
  bool has_groups_ = false;
};

}  // namespace

std::optional<std::size_t> column_headed(const Sheet& sheet, const std::string& heading) {
  for (std::size_t c = 0; c < sheet.columns(); ++c) {
    if (lower(sheet.text(0, c)) == heading) return c;
  }
  return std::nullopt;
}

// It follows the name, or the last and first names. In some languages Moodle's first column is
// headed ID too.
std::optional<std::size_t> canvas_id_column(const Sheet& sheet) {
  const auto column = column_headed(sheet, "id");
  return column > 0U || column_headed(sheet, "student") ? column : std::nullopt;
}

std::vector<RowMatch> match_rows(const Sheet& sheet, std::size_t score_column,
                                 const std::vector<Claimant>& claimants, Naming naming) {
  RowFinder finder(sheet, score_column);
  if (naming == Naming::moodle) finder.look_for_teams(claimants);
  std::vector<RowMatch> matches;
  std::map<std::pair<std::size_t, bool>, int> claims;  // by row, and whether a team's
  for (const auto& claimant : claimants) {
    const RowMatch& match = matches.emplace_back(finder.find(claimant));
    for (const std::size_t row : match.rows) ++claims[{row, match.is_team}];
  }
  for (RowMatch& match : matches) {
    const auto is_contested = [&](std::size_t row) { return claims[{row, match.is_team}] > 1; };
    if (std::ranges::any_of(match.rows, is_contested))
      match = {.why_none = "only a row that could be another's too"};
    if (match.is_team)
      std::erase_if(match.rows, [&](std::size_t row) { return claims[{row, false}] > 0; });
  }
  return matches;
}

}  // namespace gpulab
