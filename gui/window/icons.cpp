#include "window/icons.hpp"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolButton>
#include <array>

namespace gpulab {
namespace {

struct Drawing {
  const char* path;              // lines in a square of 16, as SVG writes them
  const char* colour = nullptr;  // one that shows on light and on dark
};

// In the order of Icon.
constexpr std::array<Drawing, 15> drawings{{{"M8 2V14M2 8H14"},
                                            {"M1.5 3H6L7.5 5H14.5V13H1.5Z"},
                                            {"M2 9L6 13L14 3"},
                                            {"M3 14V9M8 14V2M13 14V6"},
                                            {"M4 2L13 8L4 14Z"},
                                            {"M3 3H13V13H3Z"},
                                            {"M2 14L3 10L11 2L14 5L6 13Z"},
                                            {"M6 11C2 7 4 2 8 2S14 7 10 11ZM6.5 14H9.5"},
                                            {"M3 1.5H13V14.5H3ZM6 5.5H10M6 9H10"},
                                            {"M8 2V10M4.5 7L8 10.5L11.5 7M2 14H14"},
                                            {"M8 11V2M4.5 5.5L8 2L11.5 5.5M2 10V14H14V10"},
                                            {"M2 9L6 13L14 3", "#2e9e4f"},
                                            {"M3 3L13 13M13 3L3 13", "#e5484d"},
                                            {"M8 2L15 14H1ZM8 7V9.5M8 11.8V12", "#d98a00"},
                                            {"M8 7V13M8 3V3.4", "#3d8fd6"}}};

class LineIcon : public QIconEngine {
 public:
  explicit LineIcon(Drawing drawing) : drawing_(drawing) {}
  QIconEngine* clone() const override { return new LineIcon(drawing_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State) override {
    const QColor text = QApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
        mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::ButtonText);
    const QString svg =
        QString(
            "<svg viewBox='0 0 16 16'><path d='%1' fill='none' stroke='%2' stroke-width='1.7' "
            "stroke-linecap='round' stroke-linejoin='round'/></svg>")
            .arg(drawing_.path,
                 drawing_.colour && mode != QIcon::Selected ? drawing_.colour : text.name());
    QSvgRenderer(svg.toUtf8()).render(painter, area);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paint(&painter, pixmap.rect(), mode, state);
    return pixmap;
  }

 private:
  Drawing drawing_;
};

}  // namespace

QIcon icon(Icon which) { return QIcon(new LineIcon(drawings.at(static_cast<std::size_t>(which)))); }

QToolButton* button_for(QAction* action, const char* name) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setDefaultAction(action);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  return button;
}

}  // namespace gpulab
