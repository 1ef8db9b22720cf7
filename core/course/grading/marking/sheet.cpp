// Cells are kept as they were written, quotes and all, and each row keeps its own line ending, so
// joining them gives the file back. The encoding is told by the byte order mark, the separator by
// the header, and the decimal mark by a vote among the cells.
#include "course/grading/marking/sheet.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "config/numbers.hpp"
#include "course/encoding.hpp"
#include "results/table.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_sheet_cells = 1'000'000, max_sheet_rows = 100'000;

// The one that the header has most of, outside quotes.
char separator_of(std::string_view text) {
  std::map<char, int> counts = {{',', 0}};
  bool quoted = false;
  for (const char c : text) {
    quoted ^= c == '"';
    if (!quoted && (c == '\n' || c == '\r')) break;
    if (!quoted && (c == ',' || c == ';' || c == '\t')) ++counts[c];
  }
  return std::ranges::max_element(counts, {}, &std::pair<const char, int>::second)->first;
}

// Where the cell that starts at `start` ends, or npos if it opens a quote and never closes it.
std::size_t end_of_cell(std::string_view text, std::size_t start, char separator) {
  std::size_t at = std::min(text.find_first_not_of(' ', start), text.size());
  while (text.substr(at, 1) == "\"") {  // a doubled quote starts the next round
    const std::size_t closing = text.find('"', at + 1);
    if (closing == std::string_view::npos) return closing;
    at = closing + 1;
  }
  const std::string ends = {separator, '\r', '\n'};
  return std::min(text.find_first_of(ends, at), text.size());
}

// 7,5 and 7.50, but not 1,000.
bool is_decimal(const std::string& text, char mark) {
  const std::size_t at = text.find_first_not_of("-0123456789");
  return at != std::string::npos && at > 0 && text[at] == mark && text.size() - at - 1 != 3 &&
         text.size() > at + 1 && text.find_first_not_of("0123456789", at + 1) == std::string::npos;
}

}  // namespace

std::string points_text(double points) {
  // Adding zero turns -0 into 0.
  return fmt::format("{:.10g}", std::round(points * 100) / 100 + 0.0);
}

std::string Sheet::decode(std::string bytes, const std::string& encoding) {
  const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  if (!is_utf16 && is_utf8(bytes)) return bytes;
  encoding_ = encoding;
  if (is_utf16) encoding_ = bytes[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
  has_known_encoding_ = !encoding_.empty();
  if (!has_known_encoding_) return bytes;
  if (auto text = recoded(std::move(bytes), encoding_, "UTF-8")) return *text;
  if (is_utf16) throw Error("{} starts as UTF-16, but is damaged. Save it again as CSV.", name_);
  throw Error("{} is not in {}. {}", name_, encoding, name_the_encoding);
}

Sheet::Sheet(std::string bytes, std::string name, const std::string& encoding)
    : name_(std::move(name)) {
  // The first bytes of .xlsx and of .xls.
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw Error("{} is a workbook. Save it as CSV.", name_);
  const std::string whole = decode(std::move(bytes), encoding), start = whole.substr(0, 20);
  std::smatch lead;
  std::regex_search(start, lead, std::regex("^(?:\xef\xbb\xbf)?(?:sep=(.)\r?\n)?"));
  lead_ = lead.str();
  const std::string_view body = std::string_view(whole).substr(lead_.size());
  separator_ = lead[1].matched ? lead.str(1)[0] : separator_of(body);
  parse(body);
  if (rows_.empty()) throw Error("{} is empty", name_);
  if (columns() == 1 && (mentions(text(0, 0), "，") || mentions(text(0, 0), "；")))
    throw Error("{}: the columns are divided by full-width punctuation. Use plain commas.",
                place(0));
  int commas = 0, points = 0;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (std::size_t column = 0; column < rows_[row].cells.size(); ++column) {
      const std::string cell = text(row, column);
      if (column >= columns() && !cell.empty())
        throw Error(
            "{}: this row has more cells than the first, which must be the header. A decimal "
            "comma, or a name with a comma, "
            "needs quotes.",
            place(row));
      commas += is_decimal(cell, ',') ? 1 : 0;
      points += is_decimal(cell, '.') ? 1 : 0;
    }
  }
  decimal_comma_ = commas == points ? separator_ == ';' : commas > points;
}

void Sheet::parse(std::string_view text) {
  std::size_t line = 1 + static_cast<std::size_t>(std::ranges::count(lead_, '\n')), cells = 0;
  for (std::size_t at = 0; at < text.size();) {
    Row& row = rows_.emplace_back(Row{.line = line});
    for (;;) {
      const std::size_t end = end_of_cell(text, at, separator_);
      if (end == std::string_view::npos)
        throw Error("{}: a quote is opened here and never closed", place(rows() - 1));
      const std::string_view cell = text.substr(at, end - at);
      row.cells.emplace_back(cell);
      line += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
      ++cells;
      if (cells > max_sheet_cells || rows() > max_sheet_rows)
        throw Error("{} is over the limit of {} rows or {} cells", name_, max_sheet_rows,
                    max_sheet_cells);
      at = end;
      if (at == text.size() || text[at] != separator_) break;
      ++at;
    }
    row.end = text.substr(at, text.substr(at, 2) == "\r\n" ? 2 : 1);
    at += row.end.size();
    ++line;
  }
}

std::string Sheet::text(std::size_t row, std::size_t column) const {
  const std::string cell = column < rows_[row].cells.size() ? trim(rows_[row].cells[column]) : "";
  const bool quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
  return quoted ? trim(replace_all(cell.substr(1, cell.size() - 2), "\"\"", "\"")) : cell;
}

void Sheet::require_encoding(const std::string& need) const {
  if (!has_known_encoding_)
    throw Error("{} must be read {}, and was not saved as \"CSV UTF-8\". {}", name_, need,
                name_the_encoding);
}

std::string Sheet::words(std::size_t row, std::size_t column) const {
  std::string cell = text(row, column);
  if (!is_ascii(cell))
    require_encoding(
        fmt::format("for the column {} in line {}", as_utf8(text(0, column)), rows_[row].line));
  return cell;
}

std::string Sheet::identity(std::size_t row, std::size_t column) const {
  constexpr std::size_t longest_number = 30;
  static const std::regex rounded(R"(\d(?:[.,]\d+)?[Ee]\+\d+)");
  std::string cell = text(row, column);
  if (cell.size() < longest_number && std::regex_match(cell, rounded))
    throw Error(
        "{}: in the column {}, a spreadsheet has turned an id into {}, and its digits are lost. "
        "Take the ids from the original again, and keep that column as text.",
        place(row), as_utf8(text(0, column)), cell);
  // pandas writes 412.0 in a column that has an empty cell.
  static const std::regex whole(R"(\d+[.,]00?)");
  if (cell.size() < longest_number && std::regex_match(cell, whole))
    cell.erase(cell.find_first_of(".,"));
  return cell;
}

std::optional<double> Sheet::number(std::size_t row, std::size_t column) const {
  const std::string cell = text(row, column);
  if (cell.empty()) return std::nullopt;
  try {
    if (mentions(cell, "\xef\xbc"))
      throw Error("\"{}\" has full-width characters: type plain ones", cell);
    if (has_thousands_commas(cell))
      throw Error("\"{}\" could have a decimal comma, or one between thousands", cell);
    if (mentions(cell, "/") || mentions(cell, "%"))
      throw Error("\"{}\" is not a number. Give only the points, as in 7.5.", cell);
    return parse_real(replace_all(cell, ",", "."));
  } catch (const Error& error) {
    throw Error("{}: in the column {}: {}", place(row), text(0, column), error.what());
  }
}

std::string Sheet::place(std::size_t row) const {
  return fmt::format("{}:{}", name_, rows_[row].line);
}

void Sheet::set(std::size_t row, std::size_t column, double value) {
  const std::string number = replace_all(points_text(value), ".", decimal_comma_ ? "," : ".");
  cell(row, column) = number.find(separator_) == std::string::npos ? number : '"' + number + '"';
}

void Sheet::set_text(std::size_t row, std::size_t column, const std::string& text) {
  if (!is_ascii(text)) require_encoding(fmt::format("to add \"{}\" to it", text));
  cell(row, column) = escape_csv(text);
}

std::string& Sheet::cell(std::size_t row, std::size_t column) {
  Strings& cells = rows_[row].cells;
  cells.resize(std::max(cells.size(), column + 1));
  return cells[column];
}

std::size_t Sheet::add_row() {
  const std::string end = rows_[0].end.empty() ? "\n" : rows_[0].end;
  if (rows_.back().end.empty()) rows_.back().end = end;
  rows_.push_back({.cells = Strings(columns()), .end = end, .line = rows_.back().line + 1});
  return rows() - 1;
}

std::size_t Sheet::add_column(const std::string& heading) {
  const std::size_t column = columns();
  for (std::size_t row = 1; row < rows(); ++row) {
    if (rows_[row].cells.size() == column) cell(row, column);
  }
  set_text(0, column, heading);
  return column;
}

std::string Sheet::bytes() const {
  std::string whole = lead_;
  for (const auto& row : rows_) whole += join(row.cells, {&separator_, 1}) + row.end;
  if (encoding_.empty()) return whole;
  return recoded(whole, "UTF-8", encoding_).value_or("\xef\xbb\xbf" + whole);
}

}  // namespace gpulab
