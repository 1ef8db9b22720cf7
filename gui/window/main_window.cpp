#include "window/main_window.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStatusBar>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "profile/profile_file.hpp"
#include "report/evidence.hpp"
#include "window/labels.hpp"
#include "work/changes.hpp"

namespace gpulab {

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

void MainWindow::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    show_banner(error.what());
  }
}

void MainWindow::show_banner(const std::string& text) {
  constexpr int most_lines = 4, most_letters = 700;
  const QString shown = qt(translated(text));
  banner_->setText(shown.section('\n', 0, most_lines - 1).left(most_letters));
  banner_->setToolTip(as_rich_text(shown));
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
