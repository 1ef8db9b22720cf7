#pragma once

#include <QWidget>

#include "window/gpulab_process.hpp"
#include "window/heat_view.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QTextBrowser;

namespace gpulab {

// Profiles a workspace, and shows where each kernel's time goes.
class ProfilePage : public QWidget {
 public:
  ProfilePage();
  // Shows the profiles that it has saved.
  void set_workspace(const fs::path& folder);
  void show_profiles(Profiles profiles);
  const Profiles& profiles() const { return profiles_; }

  QAction* const profile_action;

 private:
  struct Choice {
    const Profile* profile = nullptr;
    const KernelProfile* kernel = nullptr;  // null for a profile that has none
  };

  void start();
  void end(const GpulabProcess::Outcome& outcome);
  void show_choice(int index);
  void show_line();

  fs::path folder_;
  Profiles profiles_;
  std::vector<Choice> choices_;
  QLabel* status_;
  QComboBox *gpu_, *kernels_;
  QLineEdit* settings_;
  HeatView* source_;
  QTextBrowser *summary_, *line_, *tables_;
  GpulabProcess process_;
};

}  // namespace gpulab
