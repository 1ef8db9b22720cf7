#include "document/word_tables.hpp"

#include <numeric>

namespace gpulab {
namespace {

// Each column has room for its longest word, so that no number is cut in two. The rest of the page
// goes to those that would otherwise wrap. Widths are in letters.
std::vector<double> column_widths(const std::vector<WordRow>& rows, double page_width) {
  constexpr double padding = 3, longest_word = 14;
  std::vector<double> least(rows[0].size()), whole(least.size());
  for (const WordRow& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      for (const std::string& word : split(row[c].text, " "))
        least[c] =
            std::max(least[c], std::min(longest_word, static_cast<double>(display_width(word))));
      if (&row != rows.data())
        whole[c] = std::max(whole[c], static_cast<double>(display_width(row[c].text)));
    }
  }
  double spare = page_width, wanted = 1;
  for (std::size_t c = 0; c < least.size(); ++c) {
    spare -= least[c] + padding;
    wanted += std::max(0.0, whole[c] - least[c]);
  }
  const double share = std::clamp(spare / wanted, 0.0, 1.0);
  for (std::size_t c = 0; c < least.size(); ++c)
    least[c] += padding + share * std::max(0.0, whole[c] - least[c]);
  return least;
}

Json column_specs(const std::vector<double>& widths, const std::vector<Prose::Align>& aligns) {
  constexpr std::array names = {"AlignLeft", "AlignCenter", "AlignRight"};
  const double total = std::reduce(widths.begin(), widths.end());
  Json specs = Json::array();
  for (std::size_t c = 0; c < aligns.size(); ++c)
    specs.push_back(json_list(Json{{"t", names.at(static_cast<std::size_t>(aligns[c]))}},
                              pandoc_node("ColWidth", widths[c] / total)));
  return specs;
}

}  // namespace

Json word_table(const std::vector<WordRow>& rows, const std::vector<Prose::Align>& aligns,
                int half_points) {
  // In a wide font, since the reader's machine may lack the one that is named.
  constexpr double letters_at_half_a_point = 1520;
  Json head = Json::array(), body = Json::array();
  for (const WordRow& row : rows) {
    Json cells = Json::array();
    for (const WordCell& cell : row)
      cells.push_back(json_list(attributes(), Json{{"t", "AlignDefault"}}, 1, 1,
                                json_list(pandoc_node("Plain", cell.inlines))));
    (head.empty() ? head : body).push_back(json_list(attributes(), cells));
  }
  return pandoc_node(
      "Table",
      json_list(attributes(), json_list(nullptr, Json::array()),
                column_specs(column_widths(rows, letters_at_half_a_point / half_points), aligns),
                json_list(attributes(), head),
                json_list(json_list(attributes(), 0, Json::array(), body)),
                json_list(attributes(), Json::array())));
}

Json table_of_figures(const Table& table) {
  std::vector<WordRow> rows(1);
  std::vector<Prose::Align> aligns;
  const int half_points = table.columns.size() > 8 ? 13 : 16;
  const std::string size = fmt::format(R"(<w:sz w:val="{}"/>)", half_points);
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    rows[0].push_back({json_list(raw_run(table.columns[c], "<w:b/>" + size)), table.columns[c]});
    aligns.push_back(table.is_numeric(c) ? Prose::Align::right : Prose::Align::left);
  }
  for (const auto& cells : table.rows) {
    WordRow& row = rows.emplace_back();
    for (const Cell& cell : cells) row.push_back({json_list(raw_run(cell.text, size)), cell.text});
  }
  Json blocks = json_list(styled("Table Caption", pandoc_text(table.title)),
                          word_table(rows, aligns, half_points));
  for (const std::string& note : table.notes)
    blocks.push_back(styled("Compact", raw_run(note, small_type)));
  return blocks;
}

}  // namespace gpulab
