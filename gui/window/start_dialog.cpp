#include "window/start_dialog.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

#include "base/translation.hpp"
#include "drawing/qt_text.hpp"
#include "window/icons.hpp"
#include "window/run_panel.hpp"

namespace gpulab {

fs::path folder_of_lab(const Json& lab) {
  return fs::path(lab.value("plugin", "")).replace_filename(lab.value("name", ""));
}

std::string label_of_lab(const Json& lab) {
  return tr("{label}: {text}",
            {{"label", lab.at("name")}, {"text", tr_in_lab(folder_of_lab(lab), lab.at("title"))}});
}

std::optional<StartRequest> ask_for_workspace(QWidget* parent, const Json& labs) {
  QDialog dialog(parent);
  dialog.setWindowTitle(qtr("Start a workspace"));
  dialog.setMinimumWidth(520);
  auto* lab = new QComboBox;
  lab->setObjectName("lab");
  auto* folder = new QLineEdit;
  folder->setObjectName("folder");
  fs::path beside = RunPanel::folder_for_other_labs();
  const auto suggest_folder = [&] {
    folder->setText(
        qt(beside / lab->currentText().section(QRegularExpression("[:：]"), 0, 0).toStdString()));
  };
  QObject::connect(lab, &QComboBox::currentIndexChanged, suggest_folder);
  for (const Json& each : labs) {
    if (!each.at("tasks").empty()) lab->addItem(qt(label_of_lab(each)), qt(each.at("name")));
  }
  QObject::connect(
      folder->addAction(icon(Icon::open), QLineEdit::TrailingPosition), &QAction::triggered, [&] {
        const QString chosen = QFileDialog::getExistingDirectory(&dialog, {}, qt(beside));
        if (chosen.isEmpty()) return;
        beside = chosen.toStdString();
        suggest_folder();
      });
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(
      buttons->addButton(qtr("A lab from your instructor..."), QDialogButtonBox::ActionRole),
      &QPushButton::clicked, [&] {
        const QString bundle =
            QFileDialog::getExistingDirectory(&dialog, qtr("The folder of the unpacked lab"));
        if (bundle.isEmpty()) return;
        lab->insertItem(0, QDir(bundle).dirName().remove(QRegularExpression("-lab$")), bundle);
        lab->setCurrentIndex(0);
      });
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* layout = new QFormLayout(&dialog);
  layout->addRow(qtr("Lab"), lab);
  layout->addRow(qtr("Folder"), folder);
  layout->addRow(buttons);
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  QString typed = folder->text().trimmed();
  if (typed.isEmpty()) return std::nullopt;
  if (typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
  return StartRequest{lab->currentData().toString().toStdString(),
                      fs::absolute(typed.toStdString())};
}

}  // namespace gpulab
