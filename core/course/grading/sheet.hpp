// A CSV file of somebody else's. What is not set stays as it was, byte for byte.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

inline constexpr std::size_t max_sheet_bytes = 5'000'000;

class Sheet {
 public:
  // `name` is for messages. The first row is the header.
  Sheet(std::string bytes, std::string name);
  static Sheet read(const fs::path& file) { return {read_file(file, max_sheet_bytes), file}; }

  const std::string& name() const { return name_; }
  std::size_t rows() const { return rows_.size(); }
  std::size_t columns() const { return rows_[0].cells.size(); }
  // Without quotes and the space around it; empty past the row's end.
  std::string text(std::size_t row, std::size_t column) const;
  // With a decimal point or comma. None if the cell is empty; throws if it holds anything else.
  std::optional<double> number(std::size_t row, std::size_t column) const;
  // "marks.csv:3"
  std::string place(std::size_t row) const;

  void set(std::size_t row, std::size_t column, double value);
  void add_row(std::size_t column, const std::string& text);
  std::string bytes() const;

 private:
  struct Row {
    Strings cells;  // as they were written
    std::string end;
    std::size_t line = 0;
  };
  void parse(std::string_view text);

  std::string name_, lead_;  // the lead is a byte order mark, and Excel's "sep=;" line
  const char* encoding_ = "UTF-8";
  char separator_ = ',';
  bool decimal_comma_ = false;
  std::vector<Row> rows_;
};

// 7.5, 10, 0.33: points as they go into a cell.
std::string points_text(double points);

}  // namespace gpulab
