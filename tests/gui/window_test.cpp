#include "gui/window_user.hpp"

namespace gpulab {

TEST_F(WindowTest, ARunGoesToTheHostThatIsTyped) {
  type("host", "no;host");
  click("run");
  EXPECT_TRUE(soon([&] { return says("banner", "\"no;host\" is not the name of a host"); }));
  find<QLineEdit>("host")->selectAll();
  QTest::keyClick(find<QLineEdit>("host"), Qt::Key_Delete);
  EXPECT_FALSE(environment("GPULAB_HOST"));
}

TEST_F(WindowTest, FirstOffersAnExampleAndSaysSo) {
  EXPECT_TRUE(soon([&] { return says("doubts", "recorded on another machine"); }));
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

TEST_F(WindowTest, AFormThatWasRunIsThereAgainAfterAnotherLabs) {
  const char* config =
      "lab: vecadd\nvariants: serial\nparams: {n: 77}\ntiming: {max_seconds: 0.01}";
  run_yaml(config);
  ASSERT_TRUE(soon([&] { return mentions(join(chart().caption), "n = 77"); }));
  ASSERT_TRUE(soon([&] { return says("run_status", "Finished"); }));
  window->open({source_path("examples/matmul-classic.json")});
  ASSERT_TRUE(soon([&] { return find<QComboBox>("labs")->currentData() == "matmul"; }));
  choose("labs", "vecadd");
  EXPECT_EQ(find<QPlainTextEdit>("yaml")->toPlainText(), config);
}

TEST_F(WindowTest, ABadFieldIsMarkedWhereItIs) {
  choose("labs", "vecadd");
  type("field_block", "5000");
  ASSERT_TRUE(soon([&] { return window->findChild<QLabel*>("field_complaint") != nullptr; }));
  EXPECT_TRUE(says("field_complaint", "1024"));
  EXPECT_FALSE(find<QLineEdit>("field_block")->styleSheet().isEmpty());
  EXPECT_TRUE(find<QLineEdit>("field_n")->styleSheet().isEmpty());
  type("field_block", "64");
  EXPECT_TRUE(soon([&] { return find<QLineEdit>("field_block")->styleSheet().isEmpty(); }));
}

TEST_F(WindowTest, IconsAreLightInTheDark) {
  find<QAction>("Dark")->setChecked(true);
  const QImage stop = find<QToolButton>("cancel")->icon().pixmap(32).toImage();
  find<QAction>("Dark")->setChecked(false);
  EXPECT_GT(stop.pixelColor(6, 16).lightness(), 200);
}

TEST_F(WindowTest, NotesThatChangeInTwoPlacesAreBothKept) {
  desk.write("mine/run.yaml", "lab: vecadd\n");
  window->open({desk / "mine"});
  desk.write("mine/notes.md", "first\n");
  ASSERT_TRUE(soon([&] { return find<QPlainTextEdit>("notes")->toPlainText() == "first\n"; }));
  find<QPlainTextEdit>("notes")->setPlainText("in the window");
  desk.write("mine/notes.md", "in an editor\n");
  window->close();
  EXPECT_THAT(read_file(desk / "mine/notes.md"), HasSubstr("in the window"));
  EXPECT_EQ(read_file(list_folder(desk / "mine").at(0)), "in an editor\n");
}

TEST_F(WindowTest, WhatIsOnShowFollowsTheFiles) {
  desk.gpulab({"start", "vecadd", "mine"});
  const std::string config =
      "lab: vecadd\nvariants: serial\ntiming: {max_seconds: 0.01}\nsources: [openmp.cpp]\nparams: "
      "{n: ";
  desk.write("mine/run.yaml", config + "1000}\n");
  desk.write("mine/inc/mine.h", "");
  desk.write("mine/openmp.cpp", "#include \"inc/mine.h\"\n" +
                                    read_file(source_path("plugins/vecadd/variants/openmp.cpp")));
  window->open({desk / "mine"});
  ASSERT_TRUE(soon([&] { return says("check_status", "1 of 3"); }));
  desk.write("mine/run.yaml", config + "2000}\n");
  click("run");
  ASSERT_TRUE(soon([&] {
    return says("run_status", "Finished") && mentions(join(chart().caption), "n = 2000");
  }));

  desk.write("mine/inc/mine.h", "#error\n");
  EXPECT_TRUE(soon([&] { return says("doubts", "inc/mine.h has changed"); }));
  ASSERT_TRUE(soon([&] { return says("check_status", "0 of 3"); }));
  QTest::keyClick(find<QCheckBox>("watch"), Qt::Key_Space);
  desk.write("mine/cuda.cu", "// anew\n");
  EXPECT_TRUE(soon([&] {
    return find<QTreeWidget>("findings")->topLevelItem(1)->text(0).contains("changed since");
  }));
  QTest::keyClick(find<QCheckBox>("watch"), Qt::Key_Space);

  fs::rename(desk / "mine", desk / "moved");
  EXPECT_TRUE(soon([&] { return says("notes_trouble", "has been moved"); }));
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
  EXPECT_THAT(static_cast<SourceView*>(find<QPlainTextEdit>("source"))->remarks(),
              Not(testing::IsEmpty()));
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
  find<QTabWidget>("pages")->setCurrentIndex(4);
  EXPECT_EQ(find<QComboBox>("labs")->currentData(), "matmul");
  auto* table = find<QTableView>("table");
  table->sortByColumn(1, Qt::AscendingOrder);
  EXPECT_EQ(table->model()->index(table->model()->rowCount() - 1, 0).data(), "serial");

  window->open({desk.write("cut.json", R"({"format": 1, "lab")")});
  EXPECT_TRUE(soon([&] { return says("banner", "cut.json is truncated"); }));
}

}  // namespace gpulab
