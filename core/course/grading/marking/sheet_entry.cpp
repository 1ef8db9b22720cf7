#include "course/grading/marking/sheet_entry.hpp"

#include "course/encoding.hpp"
#include "course/grading/marking/sheet_rows.hpp"

namespace gpulab {
namespace {

std::optional<Moment> time_in(const std::string& text) {
  try {
    const Moment moment = parse_moment(text);
    return moment.time ? std::optional(moment) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// The status ends in "Extension granted until: Wednesday, 7 October 2026, 11:59 PM". In any
// language it has no other date.
std::optional<Moment> extension_in(const std::string& status) {
  const std::string plain = replace_all(status, "：", ": ");
  const std::size_t colon = plain.rfind(": ");
  return colon == std::string::npos ? std::nullopt : time_in(plain.substr(colon + 2));
}

void read_moodles_cells(const Sheet& sheet, std::size_t row, std::size_t score_column,
                        SheetEntry& entry) {
  for (std::size_t c = 1; c < score_column; ++c) {
    if (const auto until = extension_in(sheet.text(row, c))) entry.extended_until = until;
  }
  // In any language it follows the grade, its maximum, and whether it can be changed.
  std::optional<std::size_t> times = column_headed(sheet, "last modified (submission)");
  const bool has_maximum = sheet.text(row, score_column + 1).find_first_of("123456789") == 0;
  if (!times && has_maximum && !column_headed(sheet, "grade")) times = score_column + 3;
  if (times) entry.handed_in = time_in(sheet.text(row, *times));
  const auto cell = [&](const char* heading) {
    const auto column = column_headed(sheet, heading);
    return column ? lower(sheet.text(row, *column)) : "";
  };
  entry.is_draft = cell("status").starts_with("draft");
  entry.is_locked = cell("grade can be changed") == "no";
}

Strings words_of_name(const std::string& name) { return split(loose_name(name), " ,._-'"); }

}  // namespace

bool SheetEntry::could_be_called(const std::string& other) const {
  if (name.empty() || !is_utf8(name)) return true;
  const auto has_word_of = [](const std::string& text, const std::string& words) {
    const std::string whole = join(words_of_name(text), "");
    return std::ranges::any_of(words_of_name(words), [&](const std::string& word) {
      return word.size() > 1 && mentions(whole, word);
    });
  };
  // With blind marking the identifier stands for the name.
  return loose_name(name) == loose_name(other) || has_word_of(name + ' ' + identifier, other) ||
         has_word_of(other, name);
}

SheetEntry entry_at(const Sheet& sheet, std::size_t row, std::size_t score_column) {
  const std::optional<std::size_t> canvas_ids = canvas_id_column(sheet);
  SheetEntry entry{.identifier = sheet.text(row, canvas_ids.value_or(0))};
  for (std::size_t c = 0; c < score_column; ++c) {
    const std::string cell = sheet.text(row, c);
    if (canvas_ids ? c < *canvas_ids : c == 1) entry.name = trim(entry.name + ' ' + cell);
    if (entry.address.empty() && mentions(cell, "@") && !mentions(cell, " "))
      entry.address = lower(cell);
  }
  if (!canvas_ids) read_moodles_cells(sheet, row, score_column, entry);
  return entry;
}

}  // namespace gpulab
