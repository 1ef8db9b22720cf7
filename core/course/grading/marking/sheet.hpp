// A CSV file of somebody else's. What is not set stays as it was, byte for byte.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

inline constexpr std::size_t max_sheet_bytes = 5'000'000;

class Sheet {
 public:
  // `name` is for messages. The first row is the header. `encoding` is for bytes that are neither
  // UTF-8 nor UTF-16; without one they are kept as they are.
  Sheet(std::string bytes, std::string name, const std::string& encoding = "");
  static Sheet read(const fs::path& file, const std::string& encoding = "") {
    return {read_file(file, max_sheet_bytes), file, encoding};
  }

  const std::string& name() const { return name_; }
  std::size_t rows() const { return rows_.size(); }
  std::size_t columns() const { return rows_[0].cells.size(); }
  // Without quotes and the space around it; empty past the row's end.
  std::string text(std::size_t row, std::size_t column) const;
  // The same for a cell that must be understood. Throws if its encoding is not known.
  std::string words(std::size_t row, std::size_t column) const;
  // The same for one that says who is meant. Throws if a spreadsheet has made it 2.023E+11.
  std::string identity(std::size_t row, std::size_t column) const;
  bool has_known_encoding() const { return has_known_encoding_; }
  // Throws, naming --encoding, unless it has. `need` is "to match the names".
  void require_encoding(const std::string& need) const;
  // With a decimal point or comma. None if the cell is empty; throws if it holds anything else.
  std::optional<double> number(std::size_t row, std::size_t column) const;
  // "marks.csv:3"
  std::string place(std::size_t row) const;

  void set(std::size_t row, std::size_t column, double value);
  void set_text(std::size_t row, std::size_t column, const std::string& text);
  // Both return the new one's index.
  std::size_t add_row();
  std::size_t add_column(const std::string& heading);
  // In its own encoding, or in UTF-8 if that cannot hold what was set.
  std::string bytes() const;

 private:
  struct Row {
    Strings cells;  // as they were written
    std::string end;
    std::size_t line = 0;
  };
  std::string decode(std::string bytes, const std::string& encoding);
  void parse(std::string_view text);
  std::string& cell(std::size_t row, std::size_t column);

  std::string name_, lead_;  // the lead is a byte order mark, and Excel's "sep=;" line
  std::string encoding_;     // empty if the bytes are held as they are
  bool has_known_encoding_ = true;
  char separator_ = ',';
  bool decimal_comma_ = false;
  std::vector<Row> rows_;
};

// 7.5, 10, 0.33: points as they go into a cell.
std::string points_text(double points);

}  // namespace gpulab
