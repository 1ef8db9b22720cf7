#pragma once

#include <QMainWindow>

#include "window/check_page.hpp"
#include "window/handout_page.hpp"
#include "window/profile_page.hpp"
#include "window/report_page.hpp"
#include "window/results_pages.hpp"
#include "window/run_list.hpp"
#include "window/run_panel.hpp"

class QLabel;

namespace gpulab {

class MainWindow : public QMainWindow {
 public:
  // With nothing to open, the first start shows an example.
  explicit MainWindow(const std::vector<fs::path>& paths = {});
  // Results files, a profile, a config, or a workspace.
  void open(const std::vector<fs::path>& paths);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void connect_parts();
  void add_file_menu();
  void add_other_menus();
  QAction* add_action(QMenu* menu, const char* text, const QKeySequence& keys,
                      const std::function<void()>& work);
  QDockWidget* add_dock(const char* name, QWidget* contents);
  // Runs `work`, and shows what it throws.
  void attempt(const std::function<void()>& work);
  void save_as(const char* name, const QStringList& filters,
               const std::function<void(const fs::path&)>& save);
  void start_workspace();
  // And its folder, if that is a workspace.
  void open_config(const fs::path& file);
  void export_report();
  void show_runs(const SharedRuns& runs);
  // Says whether the page on show is of earlier code, or of an example.
  void show_doubts();
  // A line above the pages; "" hides it.
  void show_banner(const std::string& text);

  RunPanel* panel_;
  RunList* list_;
  ResultsPages* pages_;
  HandoutPage* handout_;
  CheckPage* check_;
  ProfilePage* profile_;
  ReportPage* report_;
  QLabel *banner_, *doubts_;
  QTimer every_second_;
  fs::path workspace_;
  GpulabProcess starter_;
};

}  // namespace gpulab
