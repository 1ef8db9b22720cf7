#pragma once

#include <QLabel>

namespace gpulab {

// For messages: it wraps, can be copied from, and never reads its text as HTML.
inline QLabel* message_label(const char* name, const QString& text = {}) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setWordWrap(true);
  label->setText(text);
  // A long path must not widen the window.
  QSizePolicy policy = label->sizePolicy();
  policy.setHorizontalPolicy(QSizePolicy::Ignored);
  label->setSizePolicy(policy);
  return label;
}

inline bool is_dark(const QWidget& widget) {
  return widget.palette().base().color().lightness() < 128;
}

}  // namespace gpulab
