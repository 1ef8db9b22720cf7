#pragma once

#include <QWidget>

#include "base/files.hpp"
#include "base/json.hpp"

class QComboBox;
class QTextBrowser;

namespace gpulab {

// A workspace's handout, and its tasks' hints, one at a time.
class HandoutPage : public QWidget {
 public:
  HandoutPage();
  void set_workspace(const fs::path& folder);
  // As `gpulab list --json` gives it.
  void set_lab(const Json& lab);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void show_handout();
  void show_hints();

  fs::path workspace_, lab_folder_;
  Json tasks_ = Json::array();
  std::map<int, std::size_t> hints_shown_;  // by task
  QTextBrowser *handout_, *hints_;
  QComboBox* task_;
  QAction* hint_action_;
};

}  // namespace gpulab
