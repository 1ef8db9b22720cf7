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

namespace gpulab {
namespace {

class WindowTest : public testing::Test {
 protected:
  WindowTest() {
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
  void save_with(const char* action, const char* name) {
    QTimer::singleShot(0, [name] {
      auto* dialog = QApplication::activeModalWidget();
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(name);
      static_cast<QDialog*>(dialog)->accept();
    });
    find<QAction>(action)->trigger();
  }

  Desk desk;
  std::optional<MainWindow> window;
};

}  // namespace

TEST_F(WindowTest, ARunGoesToTheHostThatIsTyped) {
  type("host", "no;host");
  click("run");
  EXPECT_TRUE(soon([&] { return says("banner", "\"no;host\" is not the name of a host"); }));
  find<QLineEdit>("host")->selectAll();
  QTest::keyClick(find<QLineEdit>("host"), Qt::Key_Delete);
  EXPECT_FALSE(environment("GPULAB_HOST"));
}

TEST_F(WindowTest, FirstOffersAnExampleAndSaysSo) {
  EXPECT_TRUE(soon([&] { return says("banner", "recorded on another machine"); }));
  EXPECT_FALSE(chart().rows.empty());
  EXPECT_EQ(find<QComboBox>("labs")->currentData(), "vecadd");
}

TEST_F(WindowTest, ChooseEditRunSwitchBaselineAndExport) {
  choose("labs", "vecadd");
  type("field_n", "[1e3, 5000]");
  type("field_title", "<b>Mine</b>");
  type("field_max_seconds", "0.05");
  QTest::keyClick(find<QCheckBox>("variant_cub"), Qt::Key_Space);
  EXPECT_THAT(find<QPlainTextEdit>("yaml")->toPlainText().toStdString(),
              AllOf(HasSubstr("[1e3, 5000]"), HasSubstr("streams"), Not(HasSubstr("cub"))));
  click("run");
  ASSERT_TRUE(soon([&] {
    return says("run_status", "Finished") && window->windowTitle().startsWith("<b>Mine</b>");
  }));
  EXPECT_THAT(join(chart().caption), AllOf(HasSubstr("n = 5000"), HasSubstr("Baseline: serial")));

  choose("baseline", "openmp");
  EXPECT_THAT(join(chart().caption), HasSubstr("Baseline: openmp"));
  save_with("Export chart", "out.svg");
  EXPECT_THAT(read_file(desk / "out.svg"), HasSubstr("Baseline: openmp"));
  save_with("Export table", "out");
  EXPECT_THAT(read_file(desk / "out.csv"), HasSubstr("vecadd,openmp,5000"));
  find<QAction>("Copy chart or table")->trigger();
  EXPECT_FALSE(QApplication::clipboard()->image().isNull());
}

TEST_F(WindowTest, ChartsFillInAndCancelKeepsThem) {
  run_yaml("lab: faulty\nvariants: cpu\nparams: {fault: slow, n: {from: 20, to: 2000, step: 1}}\n");
  ASSERT_TRUE(soon([&] { return chart().title.starts_with("faulty") && !chart().rows.empty(); }));
  click("cancel");
  ASSERT_TRUE(soon([&] { return says("run_status", "Cancelled"); }));
  const Results kept = read_results(list_folder(desk / "results").at(0));
  EXPECT_FALSE(kept.complete);
  EXPECT_FALSE(kept.measurements.empty());
}

TEST_F(WindowTest, SurvivesACrashingPluginAndABadConfig) {
  run_yaml("lab: faulty\nvariants: cpu\nparams: {fault: plugin-crash}\n");
  EXPECT_TRUE(soon([&] { return says("banner", "crashed"); }));
  run_yaml("lab: faulty\nparams: {size: 1}\n");
  EXPECT_TRUE(soon([&] { return says("banner", "config:2:10: faulty has no parameter"); }));
}

TEST_F(WindowTest, ChecksAWorkspaceAndMarksTheLine) {
  desk.gpulab({"start", "vecadd", "mine"});
  desk.write("mine/cuda.cu",
             read_file(source_path("labs/vecadd/mistakes/cuda/no_bounds_check.cu")));
  window->open({desk / "mine"});
  click("check");
  ASSERT_TRUE(soon([&] { return says("check_status", "0 of 3 tasks passed"); }));
  auto* tree = find<QTreeWidget>("findings");
  tree->setCurrentItem(tree->topLevelItem(1)->child(0));
  EXPECT_THAT(find<QTextBrowser>("finding")->toPlainText().toStdString(),
              HasSubstr("past the end"));
  EXPECT_THAT(find<QPlainTextEdit>("source")->textCursor().block().text().toStdString(),
              HasSubstr("z[i] ="));

  QTest::keyClick(find<QCheckBox>("watch"), Qt::Key_Space);
  ASSERT_TRUE(soon([&] { return says("check_status", "0 of 3 tasks passed"); }));
  desk.write("mine/cuda.cu", read_file(source_path("plugins/vecadd/variants/cuda.cu")));
  EXPECT_TRUE(soon([&] { return says("check_status", "1 of 3 tasks passed"); }));
}

TEST_F(WindowTest, ProfilesAWorkspaceAndShowsItsHottestLine) {
  ASSERT_EQ(desk.gpulab({"start", "vecadd", "mine"}).status, 0);
  desk.write("mine/cuda.cu", read_file(source_path("labs/vecadd/mistakes/cuda/one_thread.cu")));
  fs::remove(desk / "mine/streams.cu");
  window->open({desk / "mine"});
  type("profile_settings", "n = 5000");
  find<QToolButton>("profile")->click();
  ASSERT_TRUE(soon([&] { return says("profile_status", "cuda.cu, vecadd at n = 5"); }));
  EXPECT_THAT(find<QTreeWidget>("heat")->currentItem()->text(2).toStdString(), HasSubstr("z[i] ="));
  EXPECT_THAT(find<QTextBrowser>("profile_line")->toPlainText().toStdString(),
              HasSubstr("It uses 8 bytes, and whole sectors must move: 32 bytes"));
  EXPECT_THAT(find<QTextBrowser>("profile_summary")->toPlainText().toStdString(),
              AllOf(HasSubstr("no measurement"), HasSubstr("Launch more threads")));
}

TEST_F(WindowTest, ALabThatIsNotInstalledGetsItsForm) {
  const fs::path plugin = install_prefix() / "tests/compatibility/1.0/scale.so";
  window->open({desk.write("own.yaml", fmt::format("lab: scale\nplugin: {}\n", dump(plugin)))});
  EXPECT_TRUE(soon([&] { return window->findChild<QLineEdit*>("field_n") != nullptr; }));
}

TEST_F(WindowTest, OpensADroppedFileAndSortsItsTable) {
  QMimeData files;
  files.setUrls({QUrl::fromLocalFile(qt(source_path("examples/matmul-classic.json")))});
  QDragEnterEvent enter({}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QDropEvent drop({}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(&*window, &enter);
  QApplication::sendEvent(&*window, &drop);
  ASSERT_TRUE(soon([&] { return chart().title.starts_with("Matrix"); }));
  find<QTabWidget>("pages")->setCurrentIndex(1);
  auto* table = find<QTableView>("table");
  table->sortByColumn(1, Qt::AscendingOrder);
  EXPECT_EQ(table->model()->index(table->model()->rowCount() - 1, 0).data(), "serial");

  window->open({desk.write("cut.json", R"({"format": 1, "lab")")});
  EXPECT_TRUE(soon([&] { return says("banner", "cut.json is truncated"); }));
}

}  // namespace gpulab
