#pragma once

#include <QGraphicsScene>
#include <QWidget>

#include "data/charts.hpp"

class QComboBox;
class QGraphicsView;

namespace gpulab {

// The outputs that a run saved as pictures. The wheel zooms, and dragging pans.
class ImagePage : public QWidget {
 public:
  ImagePage();
  void set_runs(const Runs& runs);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void show_chosen();
  void zoom(double factor);
  void fit();

  QComboBox* choice_;
  QGraphicsView* view_;
  QGraphicsScene scene_;
};

}  // namespace gpulab
