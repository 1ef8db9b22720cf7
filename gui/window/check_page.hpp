#pragma once

#include <QWidget>

#include "toolchain/included_files.hpp"
#include "window/gpulab_process.hpp"
#include "window/source_view.hpp"

class QCheckBox;
class QLabel;
class QTextBrowser;
class QTreeWidget;
class QTreeWidgetItem;

namespace gpulab {

// Checks a workspace, and shows each finding at its line of the source.
class CheckPage : public QWidget {
 public:
  CheckPage();
  void set_workspace(const fs::path& folder);
  // Takes away the verdict of a task whose files are no longer those that were checked.
  void mark_what_changed();

  QAction* const check_action;
  QAction* const edit_action;

 private:
  enum class Job : std::uint8_t { nothing, check, watch };

  // Once the one that is running has been stopped.
  void start(Job job);
  void end(const GpulabProcess::Outcome& outcome);
  Job job_when_idle() const;
  void show_reports(const Json& reports);
  void show_item(const QTreeWidgetItem* item);
  void edit();
  void note_what_was_checked();

  fs::path folder_;
  std::string shown_file_;
  Json reports_ = Json::array();
  std::map<std::string, FileHashes> checked_;  // by the file of each task on show
  QLabel* status_;
  QCheckBox* watch_;
  QTreeWidget* tree_;
  QTextBrowser* detail_;
  SourceView* source_;
  std::optional<Job> next_;
  Job running_ = Job::nothing;
  GpulabProcess process_;
};

}  // namespace gpulab
