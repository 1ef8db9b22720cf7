// Where each part of a chart goes.
#include "drawing/chart_scene.hpp"

#include <QGraphicsSimpleTextItem>
#include <QTextLayout>

#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

constexpr double margin = 18, gap = 8, x_labels_height = 48;
constexpr int title_pixels = 18, label_pixels = 13, caption_pixels = 12;

QString wrapped(QString text, const QFont& font, double width) {
  QTextLayout layout(text.replace('\n', ' '), font);
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(option);
  QStringList lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(width);
    lines << text.mid(line.textStart(), line.textLength()).trimmed();
  }
  return lines.join('\n');
}

double width_of(const QGraphicsItem* item) { return item->boundingRect().width(); }
double height_of(const QGraphicsItem* item) { return item->boundingRect().height(); }

// The values that an axis must hold.
std::vector<double> extent_of(const Chart& chart, bool along_x) {
  std::vector<double> values;
  const auto add = [&](double value, const std::optional<Interval>& interval) {
    values.push_back(value);
    if (interval) append(values, {interval->low, interval->high});
  };
  for (const auto& row : chart.rows) {
    for (const auto& track : row.tracks) {
      for (const auto& bar : track.bars) {
        add(bar.to, bar.interval);
        add(bar.from.value_or(bar.to / 2),
            {});  // so that the shortest bar on a log axis has a length
      }
    }
  }
  for (const auto& line : chart.lines) {
    for (const auto& point : line.points) along_x ? add(point.x, {}) : add(point.y, point.interval);
  }
  for (const auto& guide : chart.guides) {
    if (guide.vertical == along_x) add(guide.at, {});
  }
  return values;
}

}  // namespace

ChartScene::ChartScene(const Chart& chart, double width, double height, Theme theme)
    : width_(width), theme_(theme) {
  setItemIndexMethod(NoIndex);
  setBackgroundBrush(theme_.paper);
  const double inner = width - 2 * margin;
  auto* title = add_text(chart.title, title_pixels, inner, theme_.ink, true);
  title->setPos(margin, margin - 4);
  auto* caption = add_text(join(chart.caption, " "), caption_pixels, inner, theme_.faint);
  double bottom = chart.title.empty() ? gap : margin + height_of(title) + 4;
  if (chart.notice.empty()) {
    const double top = add_legend(chart, bottom) + gap,
                 room = height > 0
                            ? height - top - x_labels_height - height_of(caption) - margin - gap
                            : 0;
    bottom = chart.rows.empty()
                 ? add_lines(chart, top, height > 0 ? std::max(room, 200.0) : 0.44 * width)
                 : add_rows(chart, top, room);
  } else {
    auto* notice = add_text(chart.notice, label_pixels + 2, inner, theme_.ink);
    notice->setPos((width - width_of(notice)) / 2, bottom + 40);
    bottom += height_of(notice) + 80;
  }
  caption->setPos(margin, bottom + gap);
  const double foot = chart.caption.empty() ? 0 : height_of(caption) + margin - 4;
  setSceneRect(0, 0, width, std::max(height, std::ceil(bottom + gap + foot)));
}

QGraphicsSimpleTextItem* ChartScene::add_text(const std::string& text, int pixels,
                                              double wrap_width, const QColor& colour, bool bold) {
  QFont font("DejaVu Sans");
  font.setStyleHint(QFont::SansSerif);
  font.setPixelSize(pixels);
  font.setBold(bold);
  font.setHintingPreference(QFont::PreferNoHinting);  // so that text has one width at every scale
  auto* item = addSimpleText(wrapped(qt(printable(text)), font, wrap_width), font);
  item->setBrush(colour);
  return item;
}

double ChartScene::add_legend(const Chart& chart, double top) {
  constexpr double sample = 28;
  std::vector<Key> keys = chart.keys;
  for (const auto& line : chart.lines) keys.push_back({line.name, line.style});
  for (const auto& guide : chart.guides) keys.push_back({guide.name, guide.style});
  double x = margin, bottom = top;
  for (const auto& key : keys) {
    if (key.name.empty()) continue;
    auto* label = add_text(key.name, label_pixels, width_ - 2 * margin - sample - gap, theme_.ink);
    if (x + sample + gap + width_of(label) > width_ - margin)
      std::tie(x, top) = std::pair{margin, bottom};
    const double middle = top + 0.6 * label_pixels, length = key.is_bar ? 18 : sample;
    if (key.is_bar) {
      addRect(x, middle - 5, length, 10, QPen(colour_of(key.style), 1), brush_of(key.style));
    } else {
      addLine(x, middle, x + length, middle, pen_of(key.style));
      add_marker(key.style, {x + length / 2, middle});
    }
    label->setPos(x + length + 5, top);
    x += length + 5 + width_of(label) + 18;
    bottom = std::max(bottom, top + height_of(label) + 4);
  }
  return bottom;
}

double ChartScene::add_rows(const Chart& chart, double top, double room) {
  constexpr double track_height = 17;
  std::vector<QGraphicsSimpleTextItem*> labels, values;
  std::vector<double> heights;
  double left = 0, right = 24, total = 0;
  for (const auto& row : chart.rows) {
    left = std::max(left, width_of(labels.emplace_back(
                              add_text(row.label, label_pixels, 0.34 * width_, theme_.ink))));
    for (const auto& track : row.tracks)
      right = std::max(
          right,
          width_of(values.emplace_back(add_text(track.value, label_pixels, width_, theme_.ink))));
    total += heights.emplace_back(
        std::max(track_height * static_cast<double>(row.tracks.size()), height_of(labels.back())) +
        gap);
  }
  const double stretch = std::clamp((room > 0 ? room : 200) / total, 1.0, 1.8);
  plot_ = {QPointF(margin + std::max(left, 16.0) + gap, top),
           QPointF(width_ - margin - right - gap, top + total * stretch)};
  x_ = fit_ticks(chart.x, extent_of(chart, true), static_cast<std::size_t>(plot_.width() / 70));
  add_plot(chart);
  auto value = values.begin();
  for (std::size_t r = 0; r < chart.rows.size(); top += heights[r++] * stretch) {
    const double middle = top + heights[r] * stretch / 2, each = track_height * stretch;
    labels[r]->setPos(plot_.left() - gap - width_of(labels[r]), middle - height_of(labels[r]) / 2);
    double y = middle - each * static_cast<double>(chart.rows[r].tracks.size()) / 2;
    for (const auto& track : chart.rows[r].tracks) {
      for (const auto& bar : track.bars) add_bar(bar, y + 1.5, each - 3);
      (*value)->setPos(width_ - margin - width_of(*value), y + (each - height_of(*value)) / 2);
      ++value;
      y += each;
    }
  }
  return add_x_labels(chart.x);
}

double ChartScene::add_lines(const Chart& chart, double top, double room) {
  top += gap;
  y_ = fit_ticks(chart.y, extent_of(chart, false), static_cast<std::size_t>(room / 40));
  auto* title = add_text(chart.y.title, label_pixels, room, theme_.ink);
  title->setRotation(-90);
  title->setPos(margin, top + (room + width_of(title)) / 2);
  std::vector<QGraphicsSimpleTextItem*> labels;
  double left = 0;
  for (const double tick : y_.values)
    left =
        std::max(left, width_of(labels.emplace_back(add_text(tick_label(tick, chart.y.scale),
                                                             label_pixels, width_, theme_.faint))));
  plot_ = {QPointF(margin + height_of(title) + left + 2 * gap, top),
           QPointF(width_ - margin - 20, top + room - gap)};
  x_ = fit_ticks(chart.x, extent_of(chart, true), static_cast<std::size_t>(plot_.width() / 60));
  for (std::size_t t = 0; t < labels.size(); ++t) {
    labels[t]->setPos(plot_.left() - gap - width_of(labels[t]),
                      position(0, y_.values[t]).y() - height_of(labels[t]) / 2);
  }
  add_plot(chart);
  for (const auto& line : chart.lines) add_line(line);
  return add_x_labels(chart.x);
}

double ChartScene::add_x_labels(const ChartAxis& axis) {
  double reached = 0;
  for (const double tick : x_.values) {
    auto* label = add_text(tick_label(tick, axis.scale), label_pixels, width_, theme_.faint);
    const double left =
        std::min(position(tick, 0).x() - width_of(label) / 2, width_ - 2 - width_of(label));
    if (left < reached) {
      delete label;  // measured values can lie close together
      continue;
    }
    label->setPos(left, plot_.bottom() + gap + 1);
    reached = left + width_of(label) + gap;
  }
  auto* title = add_text(axis.title, label_pixels, plot_.width(), theme_.ink);
  title->setPos(plot_.center().x() - width_of(title) / 2, plot_.bottom() + 29);
  return title->y() + height_of(title);
}

QString ChartScene::tip_at(QPointF point) const {
  const std::pair<QRectF, std::string>* nearest = nullptr;
  const auto distance = [&](const QRectF& area) {
    return (area.center() - point).manhattanLength();
  };
  for (const auto& tip : tips_) {
    if (tip.first.adjusted(-3, -1, 3, 1).contains(point) &&
        (!nearest || distance(tip.first) < distance(nearest->first)))
      nearest = &tip;
  }
  return nearest ? qt(nearest->second) : QString();
}

}  // namespace gpulab
