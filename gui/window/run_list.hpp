#pragma once

#include <QListWidget>
#include <QThreadPool>
#include <memory>

#include "results/results.hpp"

namespace gpulab {

using SharedRuns = std::vector<std::shared_ptr<const Results>>;

// Earlier runs and the examples. Selecting several overlays them. Files are read off the UI thread.
class RunList : public QListWidget {
  Q_OBJECT

 public:
  RunList();

  void add_folder(const fs::path& folder);
  // Adds these if they are new, and selects them.
  void open(const std::vector<fs::path>& files);
  // It also drops what is being read.
  void keep_only_examples();

 signals:
  void loaded(const gpulab::SharedRuns& runs);
  void complained(const std::string& message);

 private:
  static bool is_example(const fs::path& file);
  QListWidgetItem* item_for(const fs::path& file);
  void load_selected();

  int latest_request_ = 0;
  QThreadPool readers_;
};

}  // namespace gpulab
