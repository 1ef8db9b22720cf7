#include "window/source_view.hpp"

#include <QFontDatabase>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

#include "base/translation.hpp"
#include "data/code_colours.hpp"
#include "drawing/qt_text.hpp"
#include "window/labels.hpp"

namespace gpulab {
namespace {

constexpr int numbers_width = 44;

QColor tint_of(const SourceView::Remark& remark) {
  return remark.is_error ? QColor(229, 72, 77, 60) : QColor(255, 170, 0, 60);
}

}  // namespace

SourceView::SourceView() : numbers_(new QWidget(this)) {
  setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  setReadOnly(true);
  setUndoRedoEnabled(false);
  setLineWrapMode(NoWrap);
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
  setViewportMargins(numbers_width, 0, 0, 0);
  numbers_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, numbers_, [this] { numbers_->update(); });
}

void SourceView::show_code(const std::string& code, std::map<int, Remark> by_line) {
  remarks_ = std::move(by_line);
  if (const QString text = qt(printable(replace_all(code, "\uFEFF", ""))); text != toPlainText())
    setPlainText(text);
  colour();
  QList<QTextEdit::ExtraSelection> marked;
  for (const auto& [line, remark] : remarks_) {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid()) continue;
    QTextEdit::ExtraSelection& mark = marked.emplace_back();
    mark.cursor = QTextCursor(block);
    mark.format.setBackground(tint_of(remark));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
  }
  setExtraSelections(marked);
}

void SourceView::go_to(int line) {
  const QTextBlock block = document()->findBlockByNumber(line - 1);
  if (!block.isValid()) return;
  setTextCursor(QTextCursor(block));
  centerCursor();
}

void SourceView::colour() {
  QTextBlock block = document()->begin();
  for (const InkedLine& line : ink_code(toPlainText().toStdString())) {
    QList<QTextLayout::FormatRange> ranges;
    int start = 0;
    for (const auto& [text, ink] : line) {
      QTextCharFormat format;
      format.setForeground(QColor::fromRgb(colour_of(ink, is_dark(*this))));
      const auto length = static_cast<int>(qt(text).size());
      ranges.push_back({std::exchange(start, start + length), length, format});
    }
    block.layout()->setFormats(ranges);
    block = block.next();
  }
  document()->markContentsDirty(0, document()->characterCount());
}

void SourceView::for_each_line_in_view(
    const std::function<void(const QTextBlock&, QRectF)>& draw) const {
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRectF area = blockBoundingGeometry(block).translated(contentOffset());
    if (area.top() > viewport()->height()) return;
    draw(block, area);
  }
}

void SourceView::paintEvent(QPaintEvent* event) {
  QPlainTextEdit::paintEvent(event);
  QPainter painter(viewport());
  for_each_line_in_view([&](const QTextBlock& block, QRectF area) {
    const auto remark = remarks_.find(block.blockNumber() + 1);
    if (remark == remarks_.end()) return;
    area.setLeft(area.left() + block.layout()->lineAt(0).naturalTextWidth() + 24);
    area.setRight(viewport()->width() - 4);
    painter.setPen(QColor::fromRgb(
        colour_of(remark->second.is_error ? Ink::literal : Ink::directive, is_dark(*this))));
    painter.drawText(area, Qt::AlignVCenter,
                     fontMetrics().elidedText("◀ " + remark->second.text, Qt::ElideRight,
                                              static_cast<int>(area.width())));
  });
}

bool SourceView::eventFilter(QObject* watched, QEvent* event) {
  if (watched != numbers_ || event->type() != QEvent::Paint)
    return QPlainTextEdit::eventFilter(watched, event);
  QPainter painter(numbers_);
  painter.fillRect(numbers_->rect(), palette().base());
  painter.setPen(QColor::fromRgb(colour_of(Ink::line_number, is_dark(*this))));
  for_each_line_in_view([&](const QTextBlock& block, QRectF area) {
    painter.drawText(QRectF(0, area.top(), numbers_width - 6, fontMetrics().height()),
                     Qt::AlignRight, QString::number(block.blockNumber() + 1));
  });
  return true;
}

void SourceView::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  numbers_->setGeometry(
      QRect(contentsRect().topLeft(), QSize(numbers_width, viewport()->height())));
}

void SourceView::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) colour();
}

}  // namespace gpulab
