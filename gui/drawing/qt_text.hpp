#pragma once

#include <QString>
#include <string>

namespace gpulab {

inline QString qt(const std::string& text) { return QString::fromStdString(text); }

// For tool tips and message boxes, which read anything that looks like HTML as HTML.
inline QString as_rich_text(const QString& plain) {
  return "<p style='white-space:pre-wrap'>" + plain.toHtmlEscaped() + "</p>";
}

}  // namespace gpulab
