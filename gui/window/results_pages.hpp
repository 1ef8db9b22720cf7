#pragma once

#include <QTabWidget>
#include <QTimer>

#include "window/chart_controls.hpp"
#include "window/chart_view.hpp"
#include "window/image_page.hpp"
#include "window/results_table.hpp"
#include "window/run_list.hpp"

class QPlainTextEdit;
class QTableView;

namespace gpulab {

// The runs on show, as a chart, a table and pictures.
class ResultsPages : public QTabWidget {
 public:
  ResultsPages();

  void set_runs(SharedRuns runs);
  void clear_runs();
  bool shows_results() const { return own_pages_.contains(currentWidget()); }
  // Brings up the chart, unless the table or the image is up.
  void raise_results();
  // For a run in progress: redraws soon, and not for every measurement.
  void follow(const std::shared_ptr<const Results>& so_far);
  bool has_runs() const { return !runs_.empty(); }
  // Throws if there are none.
  Runs runs() const;
  std::string baseline() const { return controls_->request().baseline; }

  // The table if its page is up, else the chart.
  void copy() const;
  void export_chart(const fs::path& file) const;
  void export_table(const fs::path& file) const;

 private:
  void redraw();
  void fill_table();

  SharedRuns runs_, coming_;
  QList<QWidget*> own_pages_;
  ChartControls* controls_;
  ChartView* chart_;
  QTableView* table_;
  QPlainTextEdit* notes_;
  ImagePage* images_;
  TableModel model_;
  QTimer soon_;
};

}  // namespace gpulab
