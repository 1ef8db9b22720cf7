#pragma once

#include <QAbstractTableModel>

#include "drawing/qt_text.hpp"
#include "results/table.hpp"

namespace gpulab {

// A table for Qt's views. Columns of figures sort by their values, with the cells that have none
// last.
class TableModel : public QAbstractTableModel {
 public:
  void set_table(Table table) {
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
  }
  const Table& table() const { return table_; }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
  }
  int columnCount(const QModelIndex&) const override {
    return static_cast<int>(table_.columns.size());
  }

  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? qt(table_.columns.at(static_cast<std::size_t>(section)))
               : QVariant();
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const Cell& cell = table_.rows.at(static_cast<std::size_t>(index.row()))
                           .at(static_cast<std::size_t>(index.column()));
    if (role == Qt::TextAlignmentRole)
      return (Qt::AlignVCenter | (cell.number ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    return role == Qt::DisplayRole ? qt(cell.text) : QVariant();
  }

  void sort(int column, Qt::SortOrder order) override {
    if (column < 0 || column >= columnCount({})) return;
    Table sorted = table_;
    sorted.group_starts.clear();
    std::ranges::stable_sort(sorted.rows, [&](const auto& left, const auto& right) {
      const Cell &a = left[static_cast<std::size_t>(column)],
                 &b = right[static_cast<std::size_t>(column)];
      if (a.number.has_value() != b.number.has_value()) return a.number.has_value();
      return order == Qt::AscendingOrder ? std::tie(a.number, a.text) < std::tie(b.number, b.text)
                                         : std::tie(b.number, b.text) < std::tie(a.number, a.text);
    });
    set_table(std::move(sorted));
  }

 private:
  Table table_;
};

}  // namespace gpulab
