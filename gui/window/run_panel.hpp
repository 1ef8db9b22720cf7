#pragma once

#include <QTimer>
#include <QWidget>
#include <memory>

#include "results/results.hpp"
#include "window/config_editor.hpp"
#include "window/gpulab_process.hpp"

class QAction;
class QComboBox;
class QLabel;
class QProgressBar;

namespace gpulab {

// Choose a lab, edit its config, run it and cancel.
class RunPanel : public QWidget {
  Q_OBJECT

 public:
  RunPanel();

  // Brings the lab of the results being looked at into the form, unless it is there already.
  void follow_lab(const std::string& name);
  // Takes in what another program has saved to the config that is open.
  void follow_its_file();
  // Not in a workspace, whose report would have their results.
  static fs::path folder_for_other_labs();
  // False if the user would rather keep their edits.
  bool open_config(const fs::path& file);
  void save_config(const fs::path& file);
  // Asks, if there are edits that are not saved.
  bool may_discard();
  // Where a run starts, and so where its results folder is.
  const fs::path& folder() const { return folder_; }

  const Json& installed_labs() const { return installed_labs_; }

  QAction* const run_action;
  QAction* const cancel_action;

 signals:
  void progressed(const std::shared_ptr<const gpulab::Results>& so_far);
  void finished(const gpulab::fs::path& file);
  // That of a workspace, as `gpulab list --json` gives it.
  void found_lab(const gpulab::Json& lab);
  void complained(const std::string& message);

 private:
  void choose_lab(const std::string& name);
  void show_lab();
  void note_as_opened(const fs::path& file);
  void try_config();
  void start_run();
  void take_event(const Json& event);
  void end_run(const GpulabProcess::Outcome& outcome);
  void show_running(bool running);

  QComboBox* labs_;
  ConfigEditor* editor_;
  QProgressBar* progress_;
  QLabel* status_;
  fs::path folder_ = fs::current_path();
  fs::path opened_;  // the config that was last opened or saved
  std::string opened_lab_, opened_text_;
  Json installed_labs_ = Json::array();
  QTimer after_typing_;
  std::shared_ptr<Results> so_far_;
  std::map<std::string, fs::path> own_configs_;  // by lab
  std::map<std::string, std::string> last_run_;  // each lab's form, to come back to
  GpulabProcess lister_, plugin_lister_, trier_, runner_;
};

}  // namespace gpulab
