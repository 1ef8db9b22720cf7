#pragma once

#include <QWidget>

#include "document/document.hpp"
#include "toolchain/included_files.hpp"
#include "window/gpulab_process.hpp"
#include "window/notes_editor.hpp"

class QComboBox;
class QTextBrowser;

namespace gpulab {

// Write the notes, see the report's pages, save it, and pack the workspace.
class ReportPage : public QWidget {
 public:
  ReportPage();
  void set_workspace(const fs::path& folder);
  // Why the preview is out of date, if it is.
  Strings doubts() const;
  bool save_notes() { return notes_->synchronize(); }

  QAction* const preview_action;
  QAction* const save_action;
  QAction* const submit_action;

 private:
  // Runs gpulab in the workspace, one command at a time.
  void run(const Strings& arguments,
           const std::function<void(const GpulabProcess::Outcome&)>& then);
  void set_busy(bool is_busy);
  std::string form() const;
  void preview();
  void show_pages();
  void save();
  void submit();

  fs::path folder_;
  std::optional<FileHashes> previewed_;
  NotesEditor* notes_;
  QComboBox* form_;
  QTextBrowser *pages_, *messages_;
  GpulabProcess process_;
};

}  // namespace gpulab
