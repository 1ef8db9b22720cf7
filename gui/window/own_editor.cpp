#include "window/own_editor.hpp"

#include <QDesktopServices>
#include <QInputDialog>
#include <QProcess>
#include <QSettings>
#include <QUrl>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

QStringList editor_command() {
  if (const QString chosen = QSettings().value("editor").toString(); !chosen.trimmed().isEmpty())
    return QProcess::splitCommand(chosen);
  const QStringList visual = QProcess::splitCommand(qEnvironmentVariable("VISUAL"));
  const Strings need_a_terminal = {"vi", "vim", "nvim", "nano", "micro", "hx", "ed"};
  return visual.empty() || has(need_a_terminal, fs::path(visual[0].toStdString()).filename())
             ? QStringList()
             : visual;
}

}  // namespace

void open_in_editor(const fs::path& file, int line) {
  QStringList command = editor_command();
  if (command.empty()) {
    if (QDesktopServices::openUrl(QUrl::fromLocalFile(qt(file)))) return;
    throw Error("The desktop has no editor for {}. Choose one in the File menu.",
                file.filename().string());
  }
  if (command.filter("{file}").empty()) command << "{file}";
  for (QString& word : command)
    word = qt(fill_in(word.toStdString(),
                      {{"file", fs::absolute(file)}, {"line", std::to_string(line)}}));
  if (!QProcess::startDetached(command[0], command.mid(1)))
    throw Error("The editor {} does not start. Choose another in the File menu.",
                command[0].toStdString());
}

void choose_editor(QWidget* parent) {
  bool is_accepted = false;
  const QString command = QInputDialog::getText(
      parent, qtr("Editor"),
      qtr("Its command, such as: {example}\nLeave it empty for the desktop's own.",
          {{"example", "code --goto {file}:{line}"}}),
      QLineEdit::Normal, QSettings().value("editor").toString(), &is_accepted);
  if (is_accepted) QSettings().setValue("editor", command);
}

}  // namespace gpulab
