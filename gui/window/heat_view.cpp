#include "window/heat_view.hpp"

#include <QFontDatabase>
#include <QHeaderView>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

void add_heat(QTreeWidgetItem& item, double cost) {
  constexpr double least_shown = 0.005;
  if (cost < least_shown) return;
  item.setText(1, qt(format_percent(cost)));
  // The root lets a line of a few percent show too.
  const QColor heat(255, 110, 0, static_cast<int>(190 * std::sqrt(std::min(cost, 1.0))));
  for (int column = 0; column < item.columnCount(); ++column) item.setBackground(column, heat);
}

void set_bold(QTreeWidgetItem* item, bool is_bold) {
  if (!item || !item->treeWidget()) return;
  QFont font = item->treeWidget()->font();
  font.setBold(is_bold);
  for (int column = 0; column < item->columnCount(); ++column) item->setFont(column, font);
}

}  // namespace

HeatView::HeatView() {
  setHeaderLabels({qtr("line"), qtr("cost"), qtr("code")});
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setStretchLastSection(false);
  // A selection's colour would hide the heat, so the chosen line is bold instead.
  setSelectionMode(NoSelection);
  connect(this, &QTreeWidget::currentItemChanged,
          [](QTreeWidgetItem* now, QTreeWidgetItem* before) {
            set_bold(before, false);
            set_bold(now, true);
          });
}

void HeatView::show_lines(const Profile& profile, const Counted* counted) {
  lines_.clear();
  setCurrentItem(nullptr);
  clear();
  std::map<CodePlace, const LineProfile*> by_place;
  if (counted) {
    for (const LineProfile& line : counted->lines) by_place[line.place] = &line;
  }
  for (const auto& [file, source] : profile.sources) {
    if (profile.sources.size() > 1) addTopLevelItem(new QTreeWidgetItem({"", "", qt(file)}));
    int number = 0;
    for (const std::string& text : lines_of(source)) {
      auto* item = new QTreeWidgetItem(
          this, {QString::number(++number), "", qt(printable(replace_all(text, "\t", "    ")))});
      const auto line = by_place.find({.file = file, .line = number});
      if (line == by_place.end()) continue;
      lines_[item] = line->second;
      add_heat(*item, line->second->cost);
      if (!chosen_line() || line->second->cost > chosen_line()->cost) setCurrentItem(item);
    }
  }
  scrollToItem(currentItem(), PositionAtCenter);
}

const LineProfile* HeatView::chosen_line() const {
  const auto line = lines_.find(currentItem());
  return line == lines_.end() ? nullptr : line->second;
}

}  // namespace gpulab
