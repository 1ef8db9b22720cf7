#pragma once

#include <QGraphicsScene>
#include <vector>

#include "data/chart.hpp"
#include "data/ticks.hpp"

class QChart;
class QGraphicsSimpleTextItem;

namespace gpulab {

struct Theme {
  QColor paper = Qt::white, ink = QColor(0x20, 0x24, 0x28), faint = QColor(0x55, 0x5b, 0x62),
         grid = QColor(0xe2, 0xe5, 0xe8);
  static Theme dark() {
    return {QColor(0x22, 0x25, 0x29), QColor(0xe8, 0xea, 0xec), QColor(0xb0, 0xb5, 0xba),
            QColor(0x3c, 0x41, 0x47)};
  }
};

// A chart, laid out. Qt Charts draws the plot's frame, grid and lines. The text is placed here, as
// plain text that wraps, since Qt Charts would read it as HTML and cut it short; so are bars and
// intervals, for which it has no series.
class ChartScene : public QGraphicsScene {
 public:
  static constexpr double usual_width = 860;

  // A `height` of 0 is the one that suits the chart. It grows if the text needs more.
  explicit ChartScene(const Chart& chart, double width = usual_width, double height = 0,
                      Theme theme = {});

  // The values of the mark under a point, or "".
  QString tip_at(QPointF point) const;

 private:
  QGraphicsSimpleTextItem* add_text(const std::string& text, int pixels, double wrap_width,
                                    const QColor& colour, bool bold = false);
  double add_legend(const Chart& chart, double top);
  // Each returns the bottom of its plot.
  double add_rows(const Chart& chart, double top, double room);
  double add_lines(const Chart& chart, double top, double room);
  void add_plot(const Chart& chart);
  void add_bar(const Bar& bar, double top, double height);
  void add_line(const Line& line);
  void add_marker(const Style& style, QPointF centre);
  void add_interval(QPointF from, QPointF to, const QColor& colour);
  double add_x_labels(const ChartAxis& axis);
  QPointF position(double x, double y) const;
  QColor colour_of(const Style& style) const;
  QPen pen_of(const Style& style) const;
  QBrush brush_of(const Style& style) const;

  double width_;
  Theme theme_;
  QRectF plot_;
  Ticks x_, y_;
  QChart* qt_chart_ = nullptr;
  std::vector<std::pair<QRectF, std::string>> tips_;
};

}  // namespace gpulab
