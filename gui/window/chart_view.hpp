#pragma once

#include <QGraphicsView>
#include <QTimer>
#include <memory>

#include "drawing/chart_scene.hpp"

namespace gpulab {

// Shows a chart at the size and in the colours of the window, with its values under the pointer.
class ChartView : public QGraphicsView {
 public:
  ChartView();
  void set_chart(Chart chart);
  const Chart& chart() const { return chart_; }

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  void lay_out();

  Chart chart_;
  std::unique_ptr<ChartScene> scene_;
  QTimer soon_;
};

}  // namespace gpulab
