#include "drawing/warp_picture.hpp"

#include <QPainter>

#include "base/units.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

constexpr int word_width = 17, word_height = 14, offset_width = 72, picture_margin = 4;
constexpr QRgb used_word = 0x0b5c93, fetched_word = 0xf6d9a8, untouched_word = 0xf4f4f4,
               word_border = 0xd0d0d0, word_label = 0x404040;

// `line` 0 is the ruler.
QRect word_box(int line, std::size_t word, std::size_t words = 1) {
  return {offset_width + static_cast<int>(word) * word_width, picture_margin + line * word_height,
          static_cast<int>(words) * word_width, word_height};
}

void draw_ruler(QPainter& painter, const WarpMap& map) {
  const bool has_banks = map.space == evidence::Space::shared;
  const std::size_t step = has_banks ? 1 : WarpMap::words_in_a_sector;
  painter.setPen(QColor(word_label));
  for (std::size_t word = 0; word < WarpMap::words_in_a_row; word += step)
    painter.drawText(
        word_box(0, word, step), has_banks ? Qt::AlignCenter : Qt::AlignLeft,
        has_banks ? QString::number(word) : QString("+%1").arg(word * WarpMap::word_bytes));
}

void draw_words(QPainter& painter, const WarpMap& map, const WarpMap::WordRow& row, int line) {
  const bool has_sectors = map.space == evidence::Space::device;
  for (std::size_t word = 0; word < row.size(); ++word) {
    const WarpMap::Lanes& lanes = row[word];
    const bool is_fetched =
        has_sectors && WarpMap::is_fetched(row, word / WarpMap::words_in_a_sector);
    const QRgb unused = is_fetched ? fetched_word : untouched_word;
    painter.setPen(QColor(word_border));
    painter.setBrush(QColor(lanes.empty() ? unused : used_word));
    painter.drawRect(word_box(line, word));
    if (lanes.empty()) continue;
    painter.setPen(Qt::white);
    painter.drawText(word_box(line, word), Qt::AlignCenter, QString::number(lanes[0]));
  }
  painter.setPen(QColor(word_label));
  painter.setBrush(Qt::NoBrush);
  for (std::size_t word = 0; has_sectors && word < row.size(); word += WarpMap::words_in_a_sector)
    painter.drawRect(word_box(line, word, WarpMap::words_in_a_sector));
}

}  // namespace

QImage warp_picture(const WarpMap& map) {
  constexpr int density = 2;
  const QRect last = word_box(static_cast<int>(map.rows.size()), WarpMap::words_in_a_row - 1);
  QImage image(density * QSize(last.right() + picture_margin, last.bottom() + picture_margin),
               QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.scale(density, density);
  QFont font = painter.font();
  font.setPixelSize(8);
  painter.setFont(font);
  draw_ruler(painter, map);
  int line = 0;
  for (const auto& [offset, row] : map.rows) {
    draw_words(painter, map, row, ++line);
    painter.drawText(QRect(0, word_box(line, 0).top(), offset_width - picture_margin, word_height),
                     Qt::AlignRight | Qt::AlignVCenter, qt(format_count(offset) + " B"));
  }
  return image;
}

}  // namespace gpulab
