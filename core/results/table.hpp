#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace gpulab {

struct Cell {
  std::string text;
  // What it sorts by. A cell without one is text, whatever it looks like.
  std::optional<double> number = {};
};

struct Table {
  std::string title;
  Strings columns;
  std::vector<std::vector<Cell>> rows;
  std::vector<std::size_t> group_starts;  // rows that begin a new problem
  Strings notes;

  bool is_numeric(std::size_t column) const;
  void drop_empty_columns();
};

enum class TableFormat : std::uint8_t { text, csv, markdown, latex, html };
std::string render(const Table& table, TableFormat format);

// Users' text, made to stay text.
std::string spreadsheet_text(const std::string& text);
std::string escape_csv(const std::string& text);
std::string escape_html(std::string text);
std::string escape_latex(std::string_view text);
std::string escape_markdown(std::string_view text);

}  // namespace gpulab
