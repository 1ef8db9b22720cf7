#pragma once

#include <QPlainTextEdit>
#include <map>

#include "base/files.hpp"

namespace gpulab {

// A file in colour, with its lines numbered and each finding written at its line.
class SourceView : public QPlainTextEdit {
 public:
  struct Remark {
    QString text;
    bool is_error = false;
  };

  SourceView();
  void show_code(const std::string& code, std::map<int, Remark> by_line);
  void go_to(int line);
  int line() const { return textCursor().blockNumber() + 1; }
  const std::map<int, Remark>& remarks() const { return remarks_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void colour();
  void for_each_line_in_view(const std::function<void(const QTextBlock&, QRectF)>& draw) const;

  QWidget* numbers_;
  std::map<int, Remark> remarks_;
};

}  // namespace gpulab
