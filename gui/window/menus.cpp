// The main window's menus, and the dialogs that they open.
#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QStatusBar>
#include <QToolButton>

#include "base/error.hpp"
#include "config/workspace_config.hpp"
#include "window/file_dialogs.hpp"
#include "window/icons.hpp"
#include "window/main_window.hpp"
#include "window/own_editor.hpp"
#include "window/report_dialog.hpp"
#include "window/start_dialog.hpp"

namespace gpulab {
namespace {

// Off, the palette is the desktop's, which may be dark too.
void use_dark_palette(bool dark) {
  static const QPalette desktop = QApplication::palette();
  QPalette palette(QColor(0x3a, 0x3e, 0x44), QColor(0x2e, 0x32, 0x37));
  palette.setColor(QPalette::Base, Theme::dark().paper);
  palette.setColor(QPalette::AlternateBase, QColor(0x2a, 0x2e, 0x33));
  palette.setColor(QPalette::PlaceholderText, QColor(0x8a, 0x90, 0x96));
  palette.setColor(QPalette::Highlight, QColor(0x2f, 0x78, 0xb5));
  for (const auto role : {QPalette::Text, QPalette::ButtonText})
    palette.setColor(QPalette::Disabled, role, Qt::gray);
  QApplication::setPalette(dark ? palette : desktop);
  QSettings().setValue("dark", dark);
}

}  // namespace

QAction* MainWindow::add_action(QMenu* menu, const char* text, const QKeySequence& keys,
                                const std::function<void()>& work) {
  QAction* action = menu->addAction(qtr(text), keys, [this, work] { attempt(work); });
  action->setObjectName(QString(text).remove('&').remove("..."));
  return action;
}

void MainWindow::add_file_menu() {
  QMenu* file = menuBar()->addMenu(qtr("&File"));
  QAction* start = add_action(file, msgid("Start a &workspace..."), QKeySequence::New,
                              [this] { start_workspace(); });
  QAction* reopen = add_action(file, msgid("Open a wor&kspace..."), {}, [this] {
    const fs::path folder =
        QFileDialog::getExistingDirectory(this, {}, qt(panel_->folder())).toStdString();
    if (!folder.empty() && !is_workspace(folder))
      throw Error("{} is not a workspace: it has no run.yaml.", folder.string());
    if (!folder.empty()) open({folder});
  });
  start->setIcon(icon(Icon::start));
  reopen->setIcon(icon(Icon::open));
  auto* corner = new QWidget;
  auto* buttons = new QHBoxLayout(corner);
  buttons->setContentsMargins({});
  buttons->addWidget(button_for(start, "start_workspace"));
  buttons->addWidget(button_for(reopen, "open_workspace"));
  pages_->setCornerWidget(corner);

  add_action(file, msgid("&Open..."), QKeySequence::Open, [this] {
    std::vector<fs::path> paths;
    for (const auto& name : QFileDialog::getOpenFileNames(
             this, {}, qt(panel_->folder()),
             qtr("Results, profiles and configs (*.json *.yaml *.yml);;All files (*)")))
      paths.emplace_back(name.toStdString());
    open(paths);
  });
  add_action(file, msgid("&Save config..."), QKeySequence::Save, [this] {
    save_as(is_workspace(panel_->folder()) ? "run.yaml" : "config", {"YAML (*.yaml)"},
            [this](const fs::path& to) { panel_->save_config(to); });
  });
  add_action(file, msgid("Choose an e&ditor..."), {}, [this] { choose_editor(this); });
  file->addSeparator();
  add_action(file, msgid("&Copy chart or table"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
             [this] { pages_->copy(); });
  add_action(file, msgid("&Export chart..."), Qt::CTRL | Qt::Key_E, [this] {
    save_as("chart", {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"},
            [this](const fs::path& to) { pages_->export_chart(to); });
  });
  add_action(file, msgid("Export &table..."), Qt::CTRL | Qt::Key_T, [this] {
    save_as("table", {"CSV (*.csv)", "Markdown (*.md)", "LaTeX (*.tex)"},
            [this](const fs::path& to) { pages_->export_table(to); });
  });
  add_action(file, msgid("Export a &report of what is shown..."), Qt::CTRL | Qt::Key_P,
             [this] { export_report(); });
  file->addSeparator();
  add_action(file, msgid("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::add_other_menus() {
  menuBar()
      ->addMenu(qtr("&Work"))
      ->addActions({check_->edit_action, check_->check_action, profile_->profile_action,
                    panel_->run_action, panel_->cancel_action, report_->preview_action,
                    report_->save_action, report_->submit_action});

  QMenu* view = menuBar()->addMenu(qtr("&View"));
  for (int page = 0; page < pages_->count(); ++page) {
    view->addAction(pages_->tabText(page), QKeySequence(QString("Ctrl+%1").arg(page + 1)),
                    [this, page] { pages_->setCurrentIndex(page); });
  }
  view->addSeparator();
  for (const auto* dock : findChildren<QDockWidget*>()) view->addAction(dock->toggleViewAction());
  QAction* dark = view->addAction(qtr("&Dark"));
  dark->setObjectName("Dark");
  dark->setCheckable(true);
  connect(dark, &QAction::toggled, use_dark_palette);
  dark->setChecked(QSettings().value("dark").toBool());

  add_action(menuBar()->addMenu(qtr("&Help")), msgid("&About"), {}, [this] {
    // Translators: add who made the translation, and whether it was reviewed.
    const QString about =
        qtr("gpulab {version} is under the MIT licence. This program links Qt Charts, which is "
            "under the GPL, version 3.",
            {{"version", GPULAB_VERSION}});
    QMessageBox::about(this, "gpulab", about);
  });
}

void MainWindow::save_as(const char* name, const QStringList& filters,
                         const std::function<void(const fs::path&)>& save) {
  const fs::path file = ask_where_to_save(this, panel_->folder() / name, filters);
  if (file.empty()) return;
  save(file);
  statusBar()->showMessage(qtr("Saved {file}", {{"file", file}}), 8000);
}

void MainWindow::start_workspace() {
  const auto request = ask_for_workspace(this, panel_->installed_labs());
  if (!request || starter_.running()) return;
  starter_.on_finished = [this, folder = request->folder](const GpulabProcess::Outcome& outcome) {
    show_banner(outcome.status == 0 ? "" : outcome.messages);
    if (outcome.status != 0) return;
    open({folder});
    pages_->setCurrentWidget(handout_);
  };
  starter_.start({"start", "--", request->lab, request->folder});
}

void MainWindow::export_report() {
  const Profiles& profiles = profile_->profiles();
  Evidence evidence;
  for (const Results* run : profiles.empty() || pages_->has_runs() ? pages_->runs() : Runs()) {
    // The example that the window starts with is no part of a student's evidence.
    if (profiles.empty() || !run->is_example) evidence.results.push_back(*run);
  }
  evidence.workspace =
      evidence.results.empty() ? workspace_ : workspace_of(evidence.results[0].file);
  for (const Profile& profile : profiles) {
    if (evidence.results.empty() || profile.lab.empty() || profile.lab == evidence.results[0].lab)
      evidence.profiles.push_back(profile);
  }
  auto request = ask_for_report(this);
  if (!request || !report_->save_notes()) return;
  request->baseline = pages_->baseline();
  save_as("report", report_filters(), [&](const fs::path& to) {
    show_banner(join(write_report(evidence, *request, to), "\n"));
  });
}

}  // namespace gpulab
