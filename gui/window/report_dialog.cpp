#include "window/report_dialog.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QStyle>

#include "base/places.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {

std::optional<ReportRequest> ask_for_report(QWidget* parent, const fs::path& workspace) {
  QSettings settings;
  QDialog dialog(parent);
  dialog.setWindowTitle("Report");
  dialog.setMinimumWidth(440);
  auto *title = new QLineEdit, *author = new QLineEdit(settings.value("report/author").toString()),
       *notes = new QLineEdit(qt(notes_in(workspace)));
  title->setPlaceholderText("from the results");
  notes->setPlaceholderText("a Markdown file of your own");
  auto* form = new QComboBox;
  for (const auto& file : list_folder(share_folder() / "templates")) form->addItem(qt(file.stem()));
  form->setEditable(true);
  form->setCurrentText(settings.value("report/template", "en").toString());
  for (const auto& [field, filter] :
       {std::pair{notes, "Markdown (*.md)"}, {form->lineEdit(), "Templates (*.yaml)"}}) {
    QObject::connect(field->addAction(dialog.style()->standardIcon(QStyle::SP_DirOpenIcon),
                                      QLineEdit::TrailingPosition),
                     &QAction::triggered, [&dialog, edit = field, kind = filter] {
                       if (const QString file = QFileDialog::getOpenFileName(&dialog, {}, {}, kind);
                           !file.isEmpty())
                         edit->setText(file);
                     });
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* layout = new QFormLayout(&dialog);
  layout->addRow("&Title", title);
  layout->addRow("&Author", author);
  layout->addRow("T&emplate", form);
  layout->addRow("&Notes", notes);
  layout->addRow(buttons);
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  settings.setValue("report/author", author->text());
  settings.setValue("report/template", form->currentText());
  return ReportRequest{title->text().toStdString(), author->text().toStdString(), "",
                       form->currentText().toStdString(), notes->text().toStdString()};
}

}  // namespace gpulab
