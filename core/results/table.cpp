#include "results/table.hpp"

#include <functional>
#include <map>

namespace gpulab {
namespace {

using Escape = std::function<std::string(const Cell&)>;

std::string row_text(const std::vector<Cell>& cells, std::string_view separator,
                     const Escape& escape) {
  Strings texts;
  for (const auto& cell : cells) texts.push_back(escape(cell));
  return join(texts, separator);
}

std::vector<Cell> header_of(const Table& table) {
  std::vector<Cell> cells;
  for (const auto& column : table.columns) cells.push_back({column});
  return cells;
}

bool starts_group(const Table& table, std::size_t row) {
  return row > 0 && std::ranges::binary_search(table.group_starts, row);
}

std::vector<bool> numeric_columns(const Table& table) {
  std::vector<bool> numeric(table.columns.size());
  for (std::size_t c = 0; c < numeric.size(); ++c) numeric[c] = table.is_numeric(c);
  return numeric;
}

std::string as_text(const Table& table) {
  const auto numeric = numeric_columns(table);
  std::vector<std::size_t> widths;
  for (const auto& column : table.columns) widths.push_back(display_width(column));
  for (const auto& row : table.rows) {
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], display_width(row[c].text));
  }
  const auto line = [&](const std::vector<Cell>& cells) {
    std::string text;
    for (std::size_t c = 0; c < cells.size(); ++c) {
      const std::string padding(widths[c] - display_width(cells[c].text), ' ');
      text += (numeric[c] ? padding + cells[c].text : cells[c].text + padding) + "  ";
    }
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  std::string text = table.title.empty() ? "" : table.title + "\n\n";
  if (!table.rows.empty()) text += line(header_of(table));
  for (std::size_t r = 0; r < table.rows.size(); ++r)
    text += (starts_group(table, r) ? "\n" : "") + line(table.rows[r]);
  if (!table.notes.empty())
    text += (table.rows.empty() ? "" : "\n") + join(table.notes, "\n") + '\n';
  return text;
}

std::string as_csv(const Table& table) {
  const Escape escape = [](const Cell& cell) {
    return cell.number && !mentions(cell.text, ",") ? cell.text : escape_csv(cell.text);
  };
  std::string text = row_text(header_of(table), ",", escape) + '\n';
  for (const auto& row : table.rows) text += row_text(row, ",", escape) + '\n';
  return text;
}

std::string as_markdown(const Table& table) {
  const Escape escape = [](const Cell& cell) {
    return cell.number ? replace_all(cell.text, "<", "\\<") : escape_markdown(cell.text);
  };
  std::string text = table.title.empty() ? "" : "**" + escape_markdown(table.title) + "**\n\n";
  text += "| " + row_text(header_of(table), " | ", escape) + " |\n|";
  for (const bool numeric : numeric_columns(table)) text += numeric ? "--:|" : ":--|";
  text += '\n';
  for (const auto& row : table.rows) text += "| " + row_text(row, " | ", escape) + " |\n";
  for (const auto& note : table.notes) text += '\n' + escape_markdown(note) + '\n';
  return text;
}

std::string as_latex(const Table& table) {
  // The empty group keeps a leading [ or * from being read as part of the \\ before it.
  const Escape escape = [](const Cell& cell) {
    return (cell.text.find_first_of("[*") == 0 ? "{}" : "") + escape_latex(cell.text);
  };
  std::string text = "\\begin{table}[ht]\n\\centering\\small\n\\caption{" +
                     escape_latex(table.title) + "}\n\\begin{tabular}{";
  for (const bool numeric : numeric_columns(table)) text += numeric ? 'r' : 'l';
  text += "}\n\\hline\n" + row_text(header_of(table), " & ", escape) + " \\\\\n\\hline\n";
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    text += (starts_group(table, r) ? "\\hline\n" : "") + row_text(table.rows[r], " & ", escape) +
            " \\\\\n";
  }
  text += "\\hline\n\\end{tabular}\n";
  if (!table.notes.empty())
    text += "\\par\\smallskip\\footnotesize " + escape_latex(join(table.notes, " ")) + '\n';
  return text + "\\end{table}\n";
}

std::string as_html(const Table& table) {
  const auto numeric = numeric_columns(table);
  const auto line = [&](const std::vector<Cell>& cells, std::string_view tag, bool first) {
    std::string text = "<tr>";
    for (std::size_t c = 0; c < cells.size(); ++c) {
      text += fmt::format("<{0} align=\"{1}\"{2}>{3}</{0}>", tag, numeric[c] ? "right" : "left",
                          first ? " class=\"first\"" : "", escape_html(cells[c].text));
    }
    return text + "</tr>\n";
  };
  std::string text = table.title.empty() ? "" : "<p><b>" + escape_html(table.title) + "</b></p>\n";
  text += "<table cellspacing=\"0\" width=\"100%\">\n<thead>" +
          line(header_of(table), "th", false) + "</thead>\n";
  for (std::size_t r = 0; r < table.rows.size(); ++r)
    text += line(table.rows[r], "td", starts_group(table, r));
  text += "</table>\n";
  for (const auto& note : table.notes) text += "<p class=\"note\">" + escape_html(note) + "</p>\n";
  return text;
}

}  // namespace

bool Table::is_numeric(std::size_t column) const {
  return std::ranges::any_of(rows, [&](const auto& row) { return row[column].number.has_value(); });
}

void Table::drop_empty_columns() {
  for (std::size_t c = columns.size(); c-- > 0;) {
    if (rows.empty() ||
        std::ranges::any_of(rows, [&](const auto& row) { return !row[c].text.empty(); }))
      continue;
    columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(c));
    for (auto& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(c));
  }
}

std::string render(const Table& table, TableFormat format) {
  constexpr std::array writers = {as_text, as_csv, as_markdown, as_latex, as_html};
  return printable(writers.at(static_cast<std::size_t>(format))(table));
}

// A spreadsheet runs a cell that starts like a formula; after an apostrophe it is text.
std::string spreadsheet_text(const std::string& text) {
  return (trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0 ? "'" : "") +
         text;
}

std::string escape_csv(const std::string& text) {
  const std::string inert = spreadsheet_text(text);
  return inert.find_first_of(",;\"\n\r\t") == std::string::npos
             ? inert
             : '"' + replace_all(inert, "\"", "\"\"") + '"';
}

std::string escape_html(std::string text) {
  for (const auto& [from, to] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    text = replace_all(text, from, to);
  return text;
}

std::string escape_latex(std::string_view text) {
  static const std::map<char, const char*> words = {{'\\', "\\textbackslash{}"},
                                                    {'~', "\\textasciitilde{}"},
                                                    {'^', "\\textasciicircum{}"},
                                                    {'<', "\\textless{}"},
                                                    {'>', "\\textgreater{}"},
                                                    {'|', "\\textbar{}"},
                                                    {'\n', " "}};
  std::string escaped;
  for (const char c : text) {
    if (const auto word = words.find(c); word != words.end()) {
      escaped += word->second;
    } else {
      escaped += mentions("&%$#_{}", {&c, 1}) ? std::string{'\\', c} : std::string(1, c);
    }
  }
  return replace_all(escaped, "--", "-{}-");
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  const std::size_t after_digits = text.find_first_not_of("0123456789 ");
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool starts_a_block = i == after_digits && mentions(i == 0 ? "-+=" : "-+.)", {&c, 1}) &&
                                (i == 0 || text.substr(i + 1, 1) == " ");
    if (starts_a_block || mentions("\\`*_[]<>|#&~$", {&c, 1})) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

}  // namespace gpulab
