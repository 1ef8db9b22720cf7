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
#include <QToolButton>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "profile/profile_file.hpp"
#include "window/file_dialogs.hpp"
#include "window/icons.hpp"
#include "window/labels.hpp"
#include "window/own_editor.hpp"
#include "window/report_dialog.hpp"
#include "window/start_dialog.hpp"
#include "work/changes.hpp"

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
      handout_(new HandoutPage),
      check_(new CheckPage),
      profile_(new ProfilePage),
      report_(new ReportPage),
      banner_(message_label("banner")),
      doubts_(message_label("doubts")) {
  setWindowTitle("gpulab");
  setAcceptDrops(true);
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins(0, 4, 4, 0);
  for (QLabel* notice : {banner_, doubts_}) {
    notice->setStyleSheet("QLabel { background: #fff3c4; color: #202428; padding: 6px; }");
    notice->hide();
    layout->addWidget(notice);
  }
  layout->addWidget(pages_, 1);
  // In the order of a student's work.
  pages_->insertTab(0, handout_, qtr("Handout"));
  pages_->insertTab(1, check_, qtr("Check"));
  pages_->insertTab(2, profile_, qtr("Profile"));
  pages_->addTab(report_, qtr("Report"));
  const QList<QDockWidget*> docks = {add_dock(msgid("Lab"), panel_),
                                     add_dock(msgid("Runs"), list_)};
  add_file_menu();
  add_other_menus();
  statusBar();
  connect_parts();

  const QSettings settings;
  resize(1280, 690);  // with its frame and a task bar, within 1366 by 768
  resizeDocks(docks, {340, 340}, Qt::Horizontal);
  resizeDocks(docks, {480, 140}, Qt::Vertical);
  restoreGeometry(settings.value("geometry").toByteArray());
  restoreState(settings.value("layout").toByteArray());
  list_->add_folder(share_folder() / "examples");
  list_->add_folder(RunPanel::folder_for_other_labs() / "results");
  const fs::path example = share_folder() / "examples/vecadd-classic.json";
  open(paths.empty() && !settings.contains("geometry") && fs::exists(example) ? std::vector{example}
                                                                              : paths);
}

void MainWindow::connect_parts() {
  connect(list_, &RunList::loaded, this, &MainWindow::show_runs);
  connect(list_, &RunList::complained, this, &MainWindow::show_banner);
  connect(panel_, &RunPanel::complained, this, &MainWindow::show_banner);
  connect(panel_, &RunPanel::found_lab, handout_, &HandoutPage::set_lab);
  connect(panel_->run_action, &QAction::triggered, [this] {
    list_->clearSelection();
    show_banner("");
    pages_->raise_results();
  });
  connect(list_, &QListWidget::itemClicked, pages_, &ResultsPages::raise_results);
  // A run goes on when another workspace is opened, and is none of that one's.
  const auto is_of_this_work = [this](const fs::path& file) {
    std::error_code gone;
    return workspace_.empty() || workspace_of(file).empty() ||
           fs::equivalent(workspace_of(file), workspace_, gone);
  };
  connect(panel_, &RunPanel::progressed, [=, this](const auto& so_far) {
    if (list_->selectedItems().empty() && is_of_this_work(so_far->file)) pages_->follow(so_far);
  });
  connect(panel_, &RunPanel::finished, [=, this](const fs::path& file) {
    is_of_this_work(file) ? list_->open({file})
                          : statusBar()->showMessage(qtr("Saved {file}", {{"file", file}}));
  });
  connect(pages_, &QTabWidget::currentChanged, this, &MainWindow::show_doubts);
  every_second_.callOnTimeout([this] {
    show_doubts();
    attempt([this] {
      check_->mark_what_changed();
      panel_->follow_its_file();
    });
  });
  every_second_.start(1000);
  const std::map<QAction*, QWidget*> pages = {{check_->check_action, check_},
                                              {profile_->profile_action, profile_},
                                              {report_->preview_action, report_},
                                              {report_->save_action, report_},
                                              {report_->submit_action, report_}};
  for (const auto& [action, page] : pages)
    connect(action, &QAction::triggered, [this, shown = page] { pages_->setCurrentWidget(shown); });
}

QDockWidget* MainWindow::add_dock(const char* name, QWidget* contents) {
  auto* dock = new QDockWidget(qtr(name));
  dock->setObjectName(name);
  dock->setWidget(contents);
  addDockWidget(Qt::LeftDockWidgetArea, dock);
  return dock;
}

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

void MainWindow::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    show_banner(error.what());
  }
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

void MainWindow::show_banner(const std::string& text) {
  constexpr int most_lines = 4, most_letters = 700;
  banner_->setText(qt(translated(text)).section('\n', 0, most_lines - 1).left(most_letters));
  banner_->setToolTip(as_rich_text(qt(translated(text))));
  banner_->setVisible(!text.empty());
}

void MainWindow::show_runs(const SharedRuns& runs) {
  pages_->set_runs(runs);
  panel_->follow_lab(runs[0]->lab);
  const std::string where = workspace_.empty() ? "" : " - " + workspace_.string();
  setWindowTitle(qt(runs[0]->shown_title() + where).replace("[*]", "[*][*]") + " - gpulab");
  // A run that stopped has just said why, and its results must not hide that.
  if (runs[0]->complete) show_banner("");
  show_doubts();
}

void MainWindow::show_doubts() {
  Strings doubts;
  try {
    if (pages_->currentWidget() == report_) doubts = report_->doubts();
    if (pages_->currentWidget() == profile_) {
      for (const Profile& profile : profile_->profiles())
        append(doubts, doubts_about(profile, workspace_));
    }
    for (const Results* run :
         pages_->shows_results() && pages_->has_runs() ? pages_->runs() : Runs()) {
      if (!run->is_example) {
        append(doubts, doubts_about(*run, workspace_of(run->file)));
        continue;
      }
      add_once(doubts, gpulab::tr("This is an example, recorded on another machine: {hardware}. "
                                  "Press Run to measure yours.",
                                  {{"hardware", translated(run->machines[0].hardware())}}));
    }
  } catch (const std::exception& error) {
    doubts = {translated(error.what())};
  }
  constexpr int most_lines = 3;
  doubts_->setText(qt(join(doubts, "\n")).section('\n', 0, most_lines - 1));
  doubts_->setVisible(!doubts.empty());
}

void MainWindow::open_config(const fs::path& file) {
  if (!report_->save_notes() || !panel_->open_config(file)) return;
  if (is_workspace(panel_->folder())) list_->keep_only_examples();
  list_->add_folder(panel_->folder() / "results");
  if (!is_workspace(panel_->folder())) return;
  workspace_ = panel_->folder();
  handout_->set_workspace(workspace_);
  check_->set_workspace(workspace_);
  profile_->set_workspace(workspace_);
  report_->set_workspace(workspace_);
  pages_->clear_runs();
  show_banner("");
  setWindowTitle(qt(workspace_).replace("[*]", "[*][*]") + " - gpulab");
}

void MainWindow::open(const std::vector<fs::path>& paths) {
  std::vector<fs::path> results;
  for (const auto& path : paths) {
    const std::string extension = gpulab::lower(path.extension().string());
    attempt([&] {
      if (is_profile_file(path)) {
        profile_->show_profiles(read_profiles(path));
        pages_->setCurrentWidget(profile_);
      } else if (is_workspace(path)) {
        open_config(workspace_config(path));
        pages_->setCurrentWidget(check_);
      } else if (fs::is_directory(path)) {
        list_->add_folder(path);
      } else if (extension == ".yaml" || extension == ".yml") {
        open_config(path);
      } else {
        results.push_back(path);
      }
    });
  }
  if (results.empty()) return;
  list_->open(results);
  pages_->raise_results();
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
  const auto may_lose_notes = [this] {
    return QMessageBox::question(
               this, "gpulab", qtr("The notes cannot be saved. Discard what you have typed?"),
               QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard;
  };
  event->setAccepted((report_->save_notes() || may_lose_notes()) && panel_->may_discard());
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", saveState());
}

}  // namespace gpulab
