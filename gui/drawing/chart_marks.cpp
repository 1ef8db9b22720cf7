// The plot and the marks on it. This is the only file that uses Qt Charts.
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <numbers>

#include "drawing/chart_scene.hpp"

namespace gpulab {
namespace {

// It runs from 0 to 1, and Ticks::place gives each value's place: a log axis of Qt's drops a series
// that touches zero.
QCategoryAxis* grid_axis(const Ticks& ticks, const Theme& theme) {
  auto* axis = new QCategoryAxis;
  axis->setRange(0, 1);
  for (const double tick : ticks.values) {
    if (ticks.place(tick) > 0) axis->append(QString::number(axis->count()), ticks.place(tick));
  }
  axis->setLabelsVisible(false);
  axis->setLineVisible(axis->count() >
                       0);  // an axis with no ticks is never laid out, and leaves a speck
  axis->setGridLinePen(QPen(theme.grid, 1));
  axis->setLinePen(QPen(theme.faint, 1));
  return axis;
}

QPolygonF marker_shape(int marker) {
  // Corners, radius and turn: circle, square, triangle, diamond, triangle on its tip, star.
  constexpr std::array<std::tuple<int, double, double>, 6> shapes{
      {{24, 4.2, 0}, {4, 5.4, 0.5}, {3, 6, 0}, {4, 5.6, 0}, {3, 6, 0.5}, {10, 6.6, 0}}};
  const auto [corners, radius, turn] = shapes.at(static_cast<std::size_t>(marker));
  QPolygonF polygon;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 2 * std::numbers::pi * (corner + turn) / corners,
                 reach = corners == 10 && corner % 2 == 1 ? radius / 2.2 : radius;
    polygon << QPointF(reach * std::sin(angle), -reach * std::cos(angle));
  }
  return polygon;
}

}  // namespace

QColor ChartScene::colour_of(const Style& style) const {
  return style.colour == 0 ? theme_.faint : QColor::fromRgb(style.colour);
}

QPen ChartScene::pen_of(const Style& style) const {
  constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine,
                              Qt::DashDotDotLine};
  return {colour_of(style), style.colour == 0 ? 1.4 : 2,
          dashes[static_cast<std::size_t>(style.dash) % dashes.size()], Qt::FlatCap};
}

QBrush ChartScene::brush_of(const Style& style) const {
  const QColor colour = colour_of(style), paper = theme_.paper;
  const auto tint = [](int own, int under) { return (own + 4 * under) / 5; };
  return style.hollow ? QColor(tint(colour.red(), paper.red()), tint(colour.green(), paper.green()),
                               tint(colour.blue(), paper.blue()))
                      : colour;
}

QPointF ChartScene::position(double x, double y) const {
  return {plot_.left() + x_.place(x) * plot_.width(),
          plot_.bottom() - y_.place(y) * plot_.height()};
}

void ChartScene::add_plot(const Chart& chart) {
  qt_chart_ = new QChart;
  qt_chart_->legend()->hide();
  qt_chart_->setBackgroundVisible(false);
  qt_chart_->addAxis(grid_axis(x_, theme_), Qt::AlignBottom);
  qt_chart_->addAxis(grid_axis(y_, theme_), Qt::AlignLeft);
  qt_chart_->setZValue(-1);
  addItem(qt_chart_);
  // QChart::setPlotArea does not move the axes, so the chart is sized until its plot is where ours
  // must be.
  QRectF outer = plot_.adjusted(-100, -100, 100, 100);
  for (int pass = 0; pass < 2; ++pass) {
    qt_chart_->setGeometry(outer);
    qt_chart_->layout()->activate();
    const QRectF inner = qt_chart_->mapRectToScene(qt_chart_->plotArea());
    outer.adjust(plot_.left() - inner.left(), plot_.top() - inner.top(),
                 plot_.right() - inner.right(), plot_.bottom() - inner.bottom());
  }
  for (const auto& guide : chart.guides) {
    const QPointF at = position(guide.at, guide.at);
    addLine(guide.vertical ? QLineF(at.x(), plot_.top(), at.x(), plot_.bottom())
                           : QLineF(plot_.left(), at.y(), plot_.right(), at.y()),
            pen_of(guide.style))
        ->setZValue(chart.rows.empty() ? -2 : 1);
  }
}

void ChartScene::add_interval(QPointF from, QPointF to, const QColor& colour) {
  const QPointF cap = y_.values.empty() ? QPointF(0, 3) : QPointF(3, 0);
  for (const QLineF line :
       {QLineF(from, to), QLineF(from - cap, from + cap), QLineF(to - cap, to + cap)})
    addLine(line, QPen(colour, 1));
}

void ChartScene::add_bar(const Bar& bar, double top, double height) {
  const double from = bar.from ? position(*bar.from, 0).x() : plot_.left(),
               to = position(bar.to, 0).x();
  // The outline keeps the shortest bar visible.
  const QRectF area(std::min(from, to), top, std::abs(to - from), height);
  addRect(area,
          QPen(colour_of(bar.style), bar.style.hollow ? 1.2 : 0.7, Qt::SolidLine, Qt::FlatCap,
               Qt::MiterJoin),
          brush_of(bar.style));
  if (bar.interval) {
    add_interval({position(bar.interval->low, 0).x(), area.center().y()},
                 {position(bar.interval->high, 0).x(), area.center().y()}, theme_.ink);
  }
  tips_.emplace_back(area, bar.tip);
}

void ChartScene::add_marker(const Style& style, QPointF centre) {
  if (style.marker < 0) return;
  addPolygon(marker_shape(style.marker).translated(centre), QPen(colour_of(style), 1.3),
             style.hollow ? QBrush(theme_.paper) : brush_of(style));
}

void ChartScene::add_line(const Line& line) {
  auto* series = new QLineSeries;
  QList<QPointF> places;
  for (const auto& point : line.points) places << QPointF(x_.place(point.x), y_.place(point.y));
  series->replace(places);
  qt_chart_->addSeries(series);
  for (auto* axis : qt_chart_->axes()) series->attachAxis(axis);
  series->setPen(pen_of(line.style));
  QPointF marked(-100, 0);
  for (const auto& point : line.points) {
    const QPointF centre = position(point.x, point.y);
    if (!point.tip.empty())
      tips_.emplace_back(QRectF(centre - QPointF(4, 6), QSizeF(8, 12)), point.tip);
    if (centre.x() - marked.x() < 14) continue;  // on a dense sweep the markers would hide the line
    marked = centre;
    if (point.interval)
      add_interval(position(point.x, point.interval->low), position(point.x, point.interval->high),
                   colour_of(line.style));
    add_marker(line.style, centre);
  }
}

}  // namespace gpulab
