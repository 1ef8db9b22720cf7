#include "support/support.hpp"

namespace gpulab {
namespace {

constexpr const char* odd_title = "=1+1 <b>矩阵</b> & 100%";

std::string text_of_pdf(const fs::path& file) {
  return run_command({{"pdftotext", file, "-"}}).output;
}

fs::path write_odd_results(const Desk& desk) {
  Results results = example("matmul-classic");
  results.title = odd_title;
  results.variants.push_back(
      {.name = "my/x", .file = "x.cu", .source = "if (a<b && c) // </pre><script>\n```\n"});
  return desk.write("r.json", results_text(results));
}

}  // namespace

TEST(ChartFiles, AreVectorWithTheTextAsTyped) {
  const Desk desk;
  write_odd_results(desk);
  for (const char* name : {"c.svg", "c.pdf"})
    ASSERT_EQ(desk.gpulab({"chart", "r.json", "-o", name}).status, 0);
  EXPECT_THAT(read_file(desk / "c.svg"),
              AllOf(HasSubstr("&lt;b&gt;"), HasSubstr("矩阵"), HasSubstr(">cublas</text>"),
                    Not(HasSubstr("<image"))));
  EXPECT_THAT(text_of_pdf(desk / "c.pdf"), HasSubstr(odd_title));
  EXPECT_THAT(read_file(desk / "c.pdf"), Not(HasSubstr("/Subtype /Image")));
  EXPECT_EQ(desk.gpulab({"chart", "r.json", "-o", "c.gif"}).status, 2);
}

TEST(Report, HasEveryPartInEveryFormat) {
  const Desk desk;
  write_odd_results(desk);
  desk.write("n.md",
             "\uFEFF## Questions\r\nMy *own* words <script>alert(1)</script> "
             "[link](javascript:alert(1))\r\n");
  for (const char* name : {"r.pdf", "r.html", "r.md"})
    ASSERT_EQ(desk.gpulab({"report", "r.json", "--author", "李 <i>", "--notes", "n.md", "-o", name})
                  .status,
              0);
  EXPECT_THAT(text_of_pdf(desk / "r.pdf"),
              AllOf(HasSubstr(odd_title), HasSubstr("李 <i>"), HasSubstr("the copies take"),
                    HasSubstr("if (a<b && c)"), HasSubstr("own words")));
  EXPECT_THAT(read_file(desk / "r.html"),
              AllOf(HasSubstr("&lt;b&gt;矩阵"), HasSubstr("data:image/svg+xml"),
                    Not(HasSubstr("<script")), Not(HasSubstr("javascript:"))));
  EXPECT_THAT(read_file(desk / "r.md"),
              AllOf(HasSubstr("](r-figures/01.png)"), HasSubstr("````cpp")));
  EXPECT_TRUE(fs::exists(desk / "r-figures/01.png"));
}

TEST(Report, SetsTheGpuAgainstTheBestCpuToo) {
  const Desk desk;
  ASSERT_EQ(
      desk.gpulab({"report", source_path("examples/matmul-classic.json"), "-o", "r.md"}).status, 0);
  EXPECT_THAT(read_file(desk / "r.md"),
              AllOf(testing::ContainsRegex("Against (simd|openblas), the fastest on the CPU in"),
                    HasSubstr("something else changed")));
}

TEST(Report, ClaimsNoBestCpuOrCrossoverThatWasNotMeasured) {
  const Desk desk;
  const auto report_of = [&](const std::string& name) {
    desk.gpulab({"report", source_path("examples") / (name + ".json"), "-o", name + ".md"});
    return read_file(desk / (name + ".md"));
  };
  EXPECT_THAT(report_of("vecadd-block"), AllOf(Not(HasSubstr("the fastest on the CPU in")),
                                               Not(HasSubstr("pinned, block = 32 is"))));
  EXPECT_THAT(report_of("peak-matmul"), Not(HasSubstr("wins in total time from")));
}

TEST(Report, CanBeMadeOfAWorkspacesProfilesAlone) {
  const Desk desk;
  ASSERT_EQ(desk.gpulab({"start", "matmul"}).status, 0);
  const std::string source = replace_all(read_file(source_path("plugins/matmul/variants/naive.cu")),
                                         "column];", "column];  // <script>");
  desk.write("matmul/tiled.cu", source);
  ASSERT_EQ(desk.gpulab({"profile", "matmul/tiled.cu", "--set", "size=64", "--no-rungs"}).status,
            0);
  const auto report = [&](const char* form) {
    EXPECT_EQ(desk.gpulab({"report", "matmul", "--template", form, "-o", "r.html"}).status, 0);
    return read_file(desk / "r.html");
  };
  EXPECT_THAT(report("en"), AllOf(HasSubstr("is no measurement"), HasSubstr("load sectors"),
                                  HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script")),
                                  Not(HasSubstr("median")), Not(HasSubstr("has changed"))));
  EXPECT_THAT(report("zh"), AllOf(HasSubstr("这不是实测值"), Not(HasSubstr("within"))));
  desk.write("matmul/tiled.cu", source + "// more\n");
  EXPECT_THAT(report("en"), HasSubstr("tiled.cu has changed since"));
  EXPECT_EQ(desk.gpulab({"chart", "matmul/profiles/tiled.json", "--kind", "speedup", "-o", "c.png"})
                .status,
            2);
}

TEST(Report, TheChineseTemplatePutsNotesInTheirSections) {
  const Desk desk;
  desk.write("n.md", "## 实验心得\n拷贝很慢\n## Purpose\n比较速度\n");
  ASSERT_EQ(desk.gpulab({"report", source_path("examples/vecadd-classic.json"), "--template", "zh",
                         "--notes", "n.md", "-o", "r.md"})
                .status,
            0);
  const std::string text = read_file(desk / "r.md");
  EXPECT_LT(text.find("比较速度"), text.find("实验环境"));
  EXPECT_GT(text.find("拷贝很慢"), text.find("六、实验心得"));
  EXPECT_THAT(text, HasSubstr("数据拷贝占总时间的"));
}

TEST(Report, ATableInTheNotesIsATable) {
  const Desk desk;
  desk.write("n.md", "| loop | level |\n|-|:-:|\n| i | gang |\n");
  ASSERT_EQ(desk.gpulab({"report", source_path("examples/vecadd-classic.json"), "--notes", "n.md",
                         "-o", "r.html"})
                .status,
            0);
  EXPECT_THAT(read_file(desk / "r.html"), AllOf(HasSubstr("gang"), Not(HasSubstr("| gang"))));
}

TEST(Report, OfAWorkspaceHasItsRunsAndNotes) {
  const Desk desk;
  desk.gpulab({"start", "vecadd", "mine"});
  EXPECT_THAT(desk.gpulab({"report", "mine", "-o", "r.md"}).err,
              HasSubstr("there is no finished run in mine"));
  desk.write("mine/results/first.json", results_text(example("vecadd-classic")));
  desk.write("mine/notes.md", "The link is the limit.\n");
  ASSERT_EQ(desk.gpulab({"report", "mine", "-o", "r.md"}).status, 0);
  EXPECT_THAT(read_file(desk / "r.md"),
              AllOf(HasSubstr("The link is the limit."), HasSubstr("NVIDIA")));
}

TEST(Report, ATemplatesMistakeIsPointedAt) {
  const Desk desk;
  desk.write("t.yaml", "sentences:\n  copies: Copies are {percent}\n");
  EXPECT_THAT(desk.gpulab({"report", source_path("examples/vecadd.json"), "--template", "t.yaml",
                           "-o", "r.md"})
                  .err,
              HasSubstr("t.yaml:2:11: there is no value {percent}"));
}

TEST(Window, WithNoDisplayPointsToChartAndReport) {
  Desk desk;
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    desk.environment[name] = "";
  const auto reply = desk.gpulab({"gui"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, HasSubstr("`gpulab chart` and `gpulab report`"));
}

}  // namespace gpulab
