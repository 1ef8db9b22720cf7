#include "window/image_page.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QGraphicsPixmapItem>
#include <QGraphicsView>
#include <QToolButton>
#include <QWheelEvent>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "drawing/qt_text.hpp"
#include "report/evidence.hpp"

namespace gpulab {

ImagePage::ImagePage() : choice_(new QComboBox), view_(new QGraphicsView) {
  view_->setObjectName("image");
  view_->setScene(&scene_);
  view_->setAcceptDrops(false);
  view_->setDragMode(QGraphicsView::ScrollHandDrag);
  view_->setTransformationAnchor(QGraphicsView::AnchorUnderMouse);
  view_->viewport()->installEventFilter(this);
  choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  auto* bar = new QHBoxLayout;
  bar->addWidget(choice_, 1);
  const auto add_button = [&](const char* text, const QKeySequence& keys,
                              const std::function<void()>& action) {
    auto* button = new QToolButton;
    button->setText(qtr(text));
    button->setObjectName(text);
    button->setShortcut(keys);
    connect(button, &QToolButton::clicked, action);
    bar->addWidget(button);
  };
  add_button(msgid("Zoom in"), QKeySequence::ZoomIn, [this] { zoom(1.5); });
  add_button(msgid("Zoom out"), QKeySequence::ZoomOut, [this] { zoom(1 / 1.5); });
  add_button(msgid("Fit"), Qt::CTRL | Qt::Key_0, [this] { fit(); });
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(bar);
  layout->addWidget(view_);
  connect(choice_, &QComboBox::activated, this, &ImagePage::show_chosen);
}

void ImagePage::set_runs(const Runs& runs) {
  choice_->clear();
  for (const auto* results : runs) {
    for (const auto& [m, file] : saved_pictures(*results))
      choice_->addItem(qt(m->variant + ", " + format_params(m->settings())), qt(file));
  }
  if (isVisible()) show_chosen();
}

void ImagePage::showEvent(QShowEvent*) { show_chosen(); }

void ImagePage::show_chosen() {
  scene_.clear();
  view_->resetTransform();
  const QPixmap picture(choice_->currentData().toString());
  if (picture.isNull()) {
    scene_.addSimpleText(qtr("This run saved no picture. Set \"save\" to png, and run again."))
        ->setBrush(palette().text());
  } else {
    scene_.addPixmap(picture);
  }
  scene_.setSceneRect(scene_.itemsBoundingRect());
  if (!picture.isNull()) fit();
}

void ImagePage::fit() {
  view_->fitInView(scene_.sceneRect(), Qt::KeepAspectRatio);
  zoom(1);
}

void ImagePage::zoom(double factor) {
  const double now = view_->transform().m11(), next = std::clamp(now * factor, 0.01, 64.0);
  view_->scale(next / now, next / now);
  // Smooth when shrunk, and square pixels when enlarged.
  for (auto* item : scene_.items()) {
    if (auto* picture = qgraphicsitem_cast<QGraphicsPixmapItem*>(item))
      picture->setTransformationMode(next < 1 ? Qt::SmoothTransformation : Qt::FastTransformation);
  }
}

bool ImagePage::eventFilter(QObject*, QEvent* event) {
  if (event->type() != QEvent::Wheel) return false;
  zoom(std::pow(1.002, static_cast<QWheelEvent*>(event)->angleDelta().y()));
  return true;
}

}  // namespace gpulab
