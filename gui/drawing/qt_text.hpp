#pragma once

#include <QString>
#include <string>

#include "base/translation.hpp"

namespace gpulab {

inline QString qt(const std::string& text) { return QString::fromStdString(text); }

// In a widget, tr() would be Qt's.
inline QString qtr(std::string_view english, const GapValues& values = {}) {
  return qt(tr(english, values));
}

// For tool tips and message boxes, which read anything that looks like HTML as HTML.
inline QString as_rich_text(const QString& plain) {
  return "<p style='white-space:pre-wrap'>" + plain.toHtmlEscaped() + "</p>";
}

}  // namespace gpulab
