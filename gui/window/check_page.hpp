#pragma once

#include <QWidget>

#include "window/gpulab_process.hpp"

class QCheckBox;
class QLabel;
class QPlainTextEdit;
class QTextBrowser;
class QTreeWidget;
class QTreeWidgetItem;

namespace gpulab {

// Checks a workspace, and shows each finding beside its line of the source.
class CheckPage : public QWidget {
 public:
  CheckPage();
  void set_workspace(const fs::path& folder);

  QAction* const check_action;
  QAction* const open_action;

 private:
  void start();
  void end(const GpulabProcess::Outcome& outcome);
  void show_reports(const Json& reports);
  void show_item(const QTreeWidgetItem* item);
  void show_source(const Json& finding);

  fs::path folder_;
  QLabel* status_;
  QCheckBox* watch_;
  QTreeWidget* tree_;
  QTextBrowser* detail_;
  QPlainTextEdit* source_;
  bool again_ = false;  // once the check that is running has ended
  GpulabProcess process_;
};

}  // namespace gpulab
