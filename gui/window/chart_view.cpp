#include "window/chart_view.hpp"

#include <QMouseEvent>
#include <QStyle>
#include <QToolTip>

#include "drawing/qt_text.hpp"

namespace gpulab {

ChartView::ChartView() {
  setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  setAlignment(Qt::AlignHCenter | Qt::AlignTop);
  setFrameShape(NoFrame);
  setMouseTracking(true);
  setAcceptDrops(false);  // they are the window's
  soon_.setSingleShot(true);
  soon_.callOnTimeout([this] { lay_out(); });
}

void ChartView::set_chart(Chart chart) {
  chart_ = std::move(chart);
  lay_out();
}

void ChartView::lay_out() {
  const Theme theme = palette().window().color().lightness() < 128 ? Theme::dark() : Theme();
  const int usable = width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 2;
  auto scene = std::make_unique<ChartScene>(chart_, std::max(usable, 520), height() - 2, theme);
  setScene(scene.get());
  scene_ = std::move(scene);
}

void ChartView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  soon_.start(20);
}

void ChartView::changeEvent(QEvent* event) {
  QGraphicsView::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) soon_.start(0);
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
  const QString tip = scene_ ? scene_->tip_at(mapToScene(event->pos())) : QString();
  QToolTip::showText(event->globalPosition().toPoint(),
                     tip.isEmpty() ? tip : as_rich_text(tip).replace("pre-wrap", "pre"), this);
}

}  // namespace gpulab
