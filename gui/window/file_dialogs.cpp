#include "window/file_dialogs.hpp"

#include <QFileDialog>

#include "drawing/qt_text.hpp"

namespace gpulab {

fs::path ask_where_to_save(QWidget* parent, const fs::path& suggested, const QStringList& filters) {
  QFileDialog dialog(parent, {}, qt(suggested.parent_path()));
  const auto use_suffix_of = [&](const QString& filter) {
    dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
  };
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  dialog.selectFile(qt(suggested.filename()));
  use_suffix_of(filters[0]);
  QObject::connect(&dialog, &QFileDialog::filterSelected, use_suffix_of);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().at(0).toStdString() : "";
}

}  // namespace gpulab
