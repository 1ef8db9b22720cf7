#include "window/main_window.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStatusBar>

#include "base/places.hpp"
#include "config/workspace_config.hpp"
#include "profile/profile_file.hpp"
#include "window/report_dialog.hpp"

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

MainWindow::MainWindow(const std::vector<fs::path>& paths)
    : panel_(new RunPanel),
      list_(new RunList),
      pages_(new ResultsPages),
      check_(new CheckPage),
      profile_(new ProfilePage),
      banner_(new QLabel) {
  setWindowTitle("gpulab");
  setAcceptDrops(true);
  banner_->setObjectName("banner");
  banner_->setTextFormat(Qt::PlainText);
  banner_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  banner_->setWordWrap(true);
  banner_->setStyleSheet("QLabel { background: #fff3c4; color: #202428; padding: 6px; }");
  banner_->hide();
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins(0, 4, 4, 0);
  layout->addWidget(banner_);
  layout->addWidget(pages_, 1);
  pages_->addTab(check_, "Check");
  pages_->addTab(profile_, "Profile");
  const QList<QDockWidget*> docks = {add_dock("Lab", panel_), add_dock("Runs", list_)};
  add_menus();
  statusBar();

  connect(list_, &RunList::loaded, this, &MainWindow::show_runs);
  connect(list_, &RunList::complained, this, &MainWindow::show_banner);
  connect(panel_, &RunPanel::complained, this, &MainWindow::show_banner);
  connect(panel_->run_action, &QAction::triggered, [this] {
    list_->clearSelection();
    show_banner("");
  });
  connect(panel_, &RunPanel::progressed, [this](const auto& so_far) {
    if (list_->selectedItems().empty()) pages_->follow(so_far);
  });
  connect(check_->check_action, &QAction::triggered, [this] { pages_->setCurrentWidget(check_); });
  connect(profile_->profile_action, &QAction::triggered,
          [this] { pages_->setCurrentWidget(profile_); });
  connect(check_->open_action, &QAction::triggered, [this] {
    const fs::path folder =
        QFileDialog::getExistingDirectory(this, "Open a workspace", qt(panel_->folder()))
            .toStdString();
    if (!folder.empty() && !is_workspace(folder))
      show_banner(folder.string() + " is not a workspace: it has no run.yaml.");
    if (!folder.empty()) open({folder});
  });
  connect(panel_, &RunPanel::finished, [this](const fs::path& file) { list_->open({file}); });

  const QSettings settings;
  resize(1280, 820);
  resizeDocks(docks, {360, 360}, Qt::Horizontal);
  resizeDocks(docks, {600, 200}, Qt::Vertical);
  restoreGeometry(settings.value("geometry").toByteArray());
  restoreState(settings.value("layout").toByteArray());
  list_->add_folder(share_folder() / "examples");
  list_->add_folder("results");
  const fs::path example = share_folder() / "examples/vecadd-classic.json";
  open(paths.empty() && !settings.contains("geometry") && fs::exists(example) ? std::vector{example}
                                                                              : paths);
}

QDockWidget* MainWindow::add_dock(const char* name, QWidget* contents) {
  auto* dock = new QDockWidget(name);
  dock->setObjectName(name);
  dock->setWidget(contents);
  addDockWidget(Qt::LeftDockWidgetArea, dock);
  return dock;
}

void MainWindow::add_menus() {
  const auto add = [this](QMenu* menu, const char* text, const QKeySequence& keys,
                          const std::function<void()>& work) {
    menu->addAction(text, keys, [this, work] { attempt(work); })
        ->setObjectName(QString(text).remove('&').remove("..."));
  };
  QMenu* file = menuBar()->addMenu("&File");
  add(file, "&Open...", QKeySequence::Open, [this] {
    std::vector<fs::path> paths;
    for (const auto& name : QFileDialog::getOpenFileNames(
             this, {}, qt(panel_->folder()),
             "Results, profiles and configs (*.json *.yaml *.yml);;All files (*)"))
      paths.emplace_back(name.toStdString());
    open(paths);
  });
  file->addAction(check_->open_action);
  add(file, "&Save config...", QKeySequence::Save, [this] {
    save_as("config", {"YAML (*.yaml)"}, [this](const fs::path& to) { panel_->save_config(to); });
  });
  file->addSeparator();
  add(file, "&Copy chart or table", Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] { pages_->copy(); });
  add(file, "&Export chart...", Qt::CTRL | Qt::Key_E, [this] {
    save_as("chart", {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"},
            [this](const fs::path& to) { pages_->export_chart(to); });
  });
  add(file, "Export &table...", Qt::CTRL | Qt::Key_T, [this] {
    save_as("table", {"CSV (*.csv)", "Markdown (*.md)", "LaTeX (*.tex)"},
            [this](const fs::path& to) { pages_->export_table(to); });
  });
  add(file, "Export &report...", Qt::CTRL | Qt::Key_P, [this] { export_report(); });
  file->addSeparator();
  add(file, "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });
  pages_->addAction("Copy", QKeySequence::Copy, [this] { pages_->copy(); })
      ->setShortcutContext(Qt::WidgetWithChildrenShortcut);

  menuBar()->addMenu("&Run")->addActions(
      {check_->check_action, profile_->profile_action, panel_->run_action, panel_->cancel_action});

  QMenu* view = menuBar()->addMenu("&View");
  for (int page = 0; page < pages_->count(); ++page) {
    view->addAction(pages_->tabText(page), QKeySequence(QString("Ctrl+%1").arg(page + 1)),
                    [this, page] { pages_->setCurrentIndex(page); });
  }
  view->addSeparator();
  for (const auto* dock : findChildren<QDockWidget*>()) view->addAction(dock->toggleViewAction());
  QAction* dark = view->addAction("&Dark");
  dark->setObjectName("Dark");
  dark->setCheckable(true);
  connect(dark, &QAction::toggled, use_dark_palette);
  dark->setChecked(QSettings().value("dark").toBool());

  add(menuBar()->addMenu("&Help"), "&About", {}, [this] {
    QMessageBox::about(this, "gpulab",
                       "gpulab " GPULAB_VERSION
                       " is under the MIT licence. This program links Qt Charts, which is under "
                       "the GPL, version 3.");
  });
}

void MainWindow::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    show_banner(error.what());
  }
}

void MainWindow::save_as(const char* name, const QStringList& filters,
                         const std::function<void(const fs::path&)>& save) {
  QFileDialog dialog(this, {}, qt(panel_->folder()));
  const auto use_suffix_of = [&](const QString& filter) {
    dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
  };
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  dialog.selectFile(name);
  use_suffix_of(filters[0]);
  connect(&dialog, &QFileDialog::filterSelected, use_suffix_of);
  if (dialog.exec() != QDialog::Accepted) return;
  save(dialog.selectedFiles().at(0).toStdString());
  statusBar()->showMessage("Saved " + dialog.selectedFiles().at(0), 8000);
}

void MainWindow::export_report() {
  const Profiles& profiles = profile_->profiles();
  Runs runs = profiles.empty() || pages_->has_runs() ? pages_->runs() : Runs();
  // The example that the window starts with is no part of a student's evidence.
  if (!profiles.empty())
    std::erase_if(runs, [](const Results* run) { return RunList::is_example(run->file); });
  auto request =
      ask_for_report(this, runs.empty() ? panel_->folder() : workspace_of(runs[0]->file));
  if (!request) return;
  request->baseline = pages_->baseline();
  for (const Profile& profile : profiles) {
    if (runs.empty() || profile.lab.empty() || profile.lab == runs[0]->lab)
      request->profiles.push_back(profile);
  }
  save_as("report", {"PDF (*.pdf)", "HTML (*.html)", "Markdown (*.md)"},
          [&](const fs::path& to) { save_document(make_report(runs, *request), to); });
}

void MainWindow::show_banner(const std::string& text) {
  banner_->setText(qt(text.substr(0, 2000)));
  banner_->setProperty("example", false);
  banner_->setVisible(!text.empty());
}

void MainWindow::show_runs(const SharedRuns& runs) {
  pages_->set_runs(runs);
  panel_->suggest_lab(runs[0]->lab);
  setWindowTitle(qt(runs[0]->title).replace("[*]", "[*][*]") + " - gpulab");
  const auto example = std::ranges::find_if(
      runs, [](const auto& results) { return RunList::is_example(results->file); });
  // A run that stopped has just said why, and its results must not hide that.
  if (banner_->property("example").toBool() || runs[0]->complete) show_banner("");
  if (example == runs.end()) return;
  show_banner(fmt::format(
      "This is an example, recorded on another machine: {}. Press Run to measure yours.",
      (*example)->machines[0].hardware()));
  banner_->setProperty("example", true);
}

void MainWindow::open(const std::vector<fs::path>& paths) {
  std::vector<fs::path> results;
  for (const auto& path : paths) {
    if (is_profile_file(path)) {
      attempt([&] { profile_->show_profiles(read_profiles(path)); });
      pages_->setCurrentWidget(profile_);
      continue;
    }
    const std::string extension = gpulab::lower(path.extension().string());
    if (!fs::is_directory(path) && extension != ".yaml" && extension != ".yml") {
      results.push_back(path);
      continue;
    }
    attempt([&] {
      if (!fs::is_directory(path) || is_workspace(path))
        panel_->open_config(fs::is_directory(path) ? workspace_config(path) : path);
      list_->add_folder(
          fs::is_directory(path) && !is_workspace(path) ? path : panel_->folder() / "results");
      if (!is_workspace(panel_->folder())) return;
      check_->set_workspace(panel_->folder());
      profile_->set_workspace(panel_->folder());
      if (fs::is_directory(path)) pages_->setCurrentWidget(check_);
    });
  }
  if (!results.empty()) list_->open(results);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event) {
  std::vector<fs::path> paths;
  for (const auto& url : event->mimeData()->urls())
    paths.emplace_back(url.toLocalFile().toStdString());
  open(paths);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(panel_->may_discard());
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", saveState());
}

}  // namespace gpulab
