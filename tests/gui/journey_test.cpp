// A student's whole job in the window. With GPULAB_TEST_PICTURES set to a folder, each step leaves
// its picture there.
#include <QSettings>

#include "gui/window_user.hpp"

namespace gpulab {
namespace {

class Journey : public testing::WithParamInterface<std::string>, public WindowTest {
 protected:
  Journey() : WindowTest(GetParam()) {}

  void look(const char* step, QWidget* widget = nullptr) {
    QTest::qWait(100);
    EXPECT_LE(window->width(), 1366) << step;
    EXPECT_LE(window->height(), 700) << step;  // 768, less a title bar and a task bar
    if (const auto folder = environment("GPULAB_TEST_PICTURES"))
      (widget ? widget : &*window)
          ->grab()
          .save(qt(fmt::format("{}/{}-{:02}-{}.png", *folder, GetParam(), ++steps_, step)));
  }
  std::string text_of(const char* browser) {
    return find<QTextBrowser>(browser)->toPlainText().toStdString();
  }
  void expect_in_language(const std::string& text) {
    EXPECT_EQ(english_in(text).empty(), GetParam() == "zh") << text;
  }
  bool passes(int tasks) {
    return find<QLabel>("check_status")->text() ==
           qt(tr_count("{passed} of {count} task passed.", "{passed} of {count} tasks passed.", 3,
                       {{"passed", std::to_string(tasks)}}));
  }
  void press_and_wait(const char* button) {
    click(button);
    ASSERT_TRUE(soon([&] { return find<QToolButton>(button)->isEnabled(); }));
  }

 private:
  int steps_ = 0;
};

TEST_P(Journey, FromNoWorkspaceToASubmittedZip) {
  ASSERT_TRUE(soon([&] { return find<QLabel>("doubts")->isVisible(); }));
  look("first");
  in_next_dialog([&](QWidget& dialog) { look("start", &dialog); });
  click("start_workspace");
  ASSERT_TRUE(soon([&] { return find<QComboBox>("hint_task")->count() == 3; }));
  choose("hint_task", "cuda");
  click("next_hint");
  EXPECT_THAT(text_of("hints"), AllOf(HasSubstr("cudaMalloc"), Not(HasSubstr("blockIdx"))));
  expect_in_language(text_of("hints"));
  EXPECT_THAT(text_of("handout"),
              HasSubstr(GetParam() == "zh" ? "核函数" : "A kernel is a function"));
  look("handout");

  find<QTabWidget>("pages")->setCurrentIndex(1);
  ASSERT_TRUE(soon([&] { return passes(0); }));
  desk.write("vecadd/cuda.cu",
             read_file(source_path("labs/vecadd/mistakes/cuda/no_bounds_check.cu")));
  ASSERT_TRUE(soon([&] {
    return find<QPlainTextEdit>("source")->textCursor().block().text().contains("z[i] = x");
  }));
  expect_in_language(text_of("finding"));
  look("finding");

  // The editor puts the right code in place.
  QSettings().setValue(
      "editor", qt("cp \"" + source_path("tests/compatibility/1.0/workspace/cuda.cu").string() +
                   "\" {file}"));
  click("edit");
  ASSERT_TRUE(soon([&] { return passes(1); }));
  desk.write("vecadd/openmp.cpp", read_file(source_path("plugins/vecadd/variants/openmp.cpp")));
  ASSERT_TRUE(soon([&] { return passes(2); }));
  look("passed");

  press_and_wait("profile");
  expect_in_language(text_of("profile_summary"));
  look("profile");
  type("field_n", "[1e4, 1e5]");
  type("field_max_seconds", "0.02");
  press_and_wait("run");
  ASSERT_TRUE(soon([&] {
    return !chart().rows.empty() &&
           window->windowTitle().startsWith(GetParam() == "zh" ? "向量" : "Vector");
  }));
  look("run");

  find<QTabWidget>("pages")->setCurrentIndex(6);
  type("Name", "Li Lei");
  type("Student number", "20260001");
  find<QPlainTextEdit>("notes")->appendPlainText("$n = 10^7$");
  press_and_wait("preview_report");
  EXPECT_THAT(text_of("preview"), HasSubstr("\uFFFC"));  // a page
  look("preview");
  save_next_as("report.pdf");
  press_and_wait("save_report");
  EXPECT_THAT(run_command({{"pdftotext", desk / "vecadd/report.pdf", "-"}}).output,
              AllOf(HasSubstr("20260001"), HasSubstr("$n = 10^7$")));

  press_and_wait("submit");
  EXPECT_THAT(text_of("report_messages"),
              AllOf(HasSubstr("gpulab check streams"), HasSubstr("1, 2, 3, 4, 5 "),
                    HasSubstr("report.pdf")));
  expect_in_language(text_of("report_messages"));
  EXPECT_THAT(read_file(desk / "vecadd/vecadd-submission.zip"),
              AllOf(HasSubstr("report.pdf"), HasSubstr("cuda.cu")));
  look("submitted");

  find<QAction>("Dark")->setChecked(true);
  find<QTabWidget>("pages")->setCurrentIndex(1);
  type("field_n", "-5");
  ASSERT_TRUE(soon([&] { return window->findChild<QLabel*>("field_complaint") != nullptr; }));
  look("dark");
  find<QAction>("Dark")->setChecked(false);
}

INSTANTIATE_TEST_SUITE_P(Window, Journey, testing::Values("en", "zh"), test_name);

}  // namespace
}  // namespace gpulab
