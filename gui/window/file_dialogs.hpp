#pragma once

#include <QStringList>

#include "base/files.hpp"

class QWidget;

namespace gpulab {

// `filters` are like "PNG (*.png)", and the chosen one supplies a missing extension. Empty if the
// user cancels.
fs::path ask_where_to_save(QWidget* parent, const fs::path& suggested, const QStringList& filters);

inline QStringList report_filters() {
  return {"PDF (*.pdf)", "Word (*.docx)", "HTML (*.html)", "Markdown (*.md)"};
}

}  // namespace gpulab
