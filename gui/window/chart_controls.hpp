#pragma once

#include <QWidget>

#include "data/charts.hpp"

class QComboBox;
class QMenu;

namespace gpulab {

// The choices above a chart. Each keeps its value for as long as the runs on show have it.
class ChartControls : public QWidget {
  Q_OBJECT

 public:
  ChartControls();
  void set_runs(const Runs& runs);
  ChartRequest request() const;

 signals:
  void changed();

 private:
  QComboBox *kind_, *baseline_, *metric_, *x_, *at_;
  QMenu* variants_;
  Strings hidden_;
  std::string lab_;
};

}  // namespace gpulab
