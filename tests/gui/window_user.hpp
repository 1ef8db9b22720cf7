#pragma once

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>
#include <QTreeWidget>

#include "support/support.hpp"
#include "window/main_window.hpp"
#include "window/qt_language.hpp"

namespace gpulab {

// Works the window as a user does.
class WindowTest : public testing::Test {
 protected:
  explicit WindowTest(const std::string& language = "en") : in_language(language) {
    fs::current_path(desk / ".");
    window.emplace();
    window->show();
    EXPECT_TRUE(soon([&] { return find<QComboBox>("labs")->count() > 0; }));
  }

  template <class Widget>
  Widget* find(const char* name) {
    Widget* widget = window->findChild<Widget*>(name);
    if (!widget) throw Error("the window has no {}", name);
    return widget;
  }
  static bool soon(const std::function<bool()>& holds) { return QTest::qWaitFor(holds, 120'000); }
  const Chart& chart() {
    return static_cast<ChartView*>(find<QGraphicsView>("chart_view"))->chart();
  }
  bool says(const char* label, const char* words) {
    return find<QLabel>(label)->text().contains(words);
  }

  // By typing its first letters, as a user can.
  void choose(const char* box, const char* start) { QTest::keyClicks(find<QComboBox>(box), start); }
  void type(const char* field, const char* text) {
    find<QLineEdit>(field)->selectAll();
    QTest::keyClicks(find<QLineEdit>(field), text);
  }
  void click(const char* button) { QTest::mouseClick(find<QToolButton>(button), Qt::LeftButton); }
  void run_yaml(const char* text) {
    find<QPlainTextEdit>("yaml")->setPlainText(text);
    click("run");
  }
  static void in_next_dialog(const std::function<void(QWidget&)>& fill_in) {
    QTimer::singleShot(0, [fill_in] {
      fill_in(*QApplication::activeModalWidget());
      static_cast<QDialog*>(QApplication::activeModalWidget())->accept();
    });
  }
  static void save_next_as(const char* name) {
    in_next_dialog(
        [name](QWidget& dialog) { dialog.findChild<QLineEdit*>("fileNameEdit")->setText(name); });
  }
  void save_with(const char* action, const char* name) {
    save_next_as(name);
    find<QAction>(action)->trigger();
  }

  LanguageScope in_language;
  QtLanguage qt_language;
  Desk desk;
  std::optional<MainWindow> window;
};

}  // namespace gpulab
