#pragma once

#include <QMainWindow>

#include "window/check_page.hpp"
#include "window/profile_page.hpp"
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
  void add_menus();
  QDockWidget* add_dock(const char* name, QWidget* contents);
  // Runs `work`, and shows what it throws.
  void attempt(const std::function<void()>& work);
  // Asks for a file's name. `filters` are like "PNG (*.png)"; the chosen one supplies a missing
  // extension.
  void save_as(const char* name, const QStringList& filters,
               const std::function<void(const fs::path&)>& save);
  void export_report();
  void show_runs(const SharedRuns& runs);
  // A line above the pages; "" hides it.
  void show_banner(const std::string& text);

  RunPanel* panel_;
  RunList* list_;
  ResultsPages* pages_;
  CheckPage* check_;
  ProfilePage* profile_;
  QLabel* banner_;
};

}  // namespace gpulab
