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
    EXPECT_EQ(
        desk.gpulab({"report", "matmul", "--no-check", "--template", form, "-o", "r.html"}).status,
        0);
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
  EXPECT_GT(text.find("拷贝很慢"), text.find("七、实验心得"));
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
  EXPECT_THAT(desk.gpulab({"report", "mine", "--no-check", "-o", "r.md"}).err,
              AllOf(HasSubstr("has no figures"), HasSubstr("cuda.cu has no verdict"),
                    HasSubstr("Questions 1, 2")));
  desk.write("mine/results/first.json", results_text(example("vecadd-classic")));
  desk.write("mine/notes.md", "The link is the limit.\n");
  ASSERT_EQ(desk.gpulab({"report", "mine", "--no-check", "-o", "r.md"}).status, 0);
  EXPECT_THAT(read_file(desk / "r.md"), AllOf(HasSubstr("The link is the limit."),
                                              HasSubstr("is an example that comes with gpulab")));
}

class ReportOfWork : public testing::Test {
 protected:
  ReportOfWork() {
    desk.gpulab({"start", "vecadd", "ws"});
    desk.write("ws/openmp.cpp",
               "\n" + read_file(source_path("plugins/vecadd/variants/openmp.cpp")));
    desk.write("ws/run.yaml",
               "lab: vecadd\nvariants: [serial, openmp, cuda]\nparams: {n: [1e3, 1e4]}\ntiming: "
               "{max_seconds: 0.01}\nsources: [openmp.cpp, cuda.cu]\n");
    desk.gpulab({"run", "ws"});
  }
  std::string report(const Strings& more = {}) const {
    Strings arguments = {"report", "ws", "-o", "r.md"};
    append(arguments, more);
    EXPECT_EQ(desk.gpulab(arguments).status, 0);
    return read_file(desk / "r.md");
  }

  Desk desk;
};

TEST_F(ReportOfWork, LeadsWithItAndSaysWhenItHasChanged) {
  desk.write("ws/notes.md", "---\nname: Li\nclass: 2B\n---\n");
  const std::string text = report({"--number", "007"});
  EXPECT_THAT(text.substr(0, text.find("## Results")),
              AllOf(HasSubstr("**Name** Li · **Student number** 007 · **Class** 2B"),
                    HasSubstr("Table 1."), HasSubstr("cases on the"), HasSubstr("| failed |"),
                    HasSubstr("In total, my/openmp takes"), Not(HasSubstr("has changed"))));
  EXPECT_THAT(text, HasSubstr("Figure 1."));
  desk.write("ws/openmp.cpp", "// anew\n");
  EXPECT_THAT(report({"--no-check"}),
              AllOf(HasSubstr("openmp.cpp has changed since it was run"),
                    HasSubstr("changed since it was checked"), HasSubstr("// anew"),
                    HasSubstr("openmp.cpp, as it was run")));
}

TEST_F(ReportOfWork, SubmitKnowsWhetherItIsCurrentWhateverTheFilesTimes) {
  EXPECT_THAT(desk.gpulab({"report", "ws", "--no-check", "-o", "ws/notes.md"}).err,
              HasSubstr("Choose another name"));
  const fs::path older = desk.write("older.cu", "// older\n");
  desk.gpulab({"report", "ws", "--no-check", "-o", "ws/mine.md"});
  fs::copy(desk / "ws", desk / "copy", fs::copy_options::recursive);
  EXPECT_THAT(desk.gpulab({"submit", "copy", "--no-check"}).err,
              AllOf(Not(HasSubstr("out of date")), Not(HasSubstr("no report"))));
  fs::rename(older, desk / "ws/cuda.cu");
  EXPECT_THAT(
      desk.gpulab({"submit", "ws", "--no-check"}).err,
      HasSubstr("mine.md is out of date. These have changed since it was written: cuda.cu\n"));
}

TEST_F(ReportOfWork, KeepsAVerdictFromAGpuWhenItsLanguageChanges) {
  report();
  const std::string file = "ws/.gpulab/verdicts/openmp.en.json";
  desk.write(file, replace_all(read_file(desk / file), "\"ran_on\":\"cpu\",\"findings",
                               "\"ran_on\":\"gpu\",\"findings"));
  EXPECT_THAT(report({"--template", "zh"}), HasSubstr("在 GPU 上"));
  EXPECT_THAT(report(), HasSubstr("cases on the GPU"));
}

TEST(Report, ARungWithFewSamplesIsStillSlowerIfItIsFarSlower) {
  const Desk desk;
  Results results = example("matmul-classic");
  results.is_example = false;
  find_named(results.variants, "tiled")->file = "tiled.cu";
  desk.write("r.json", results_text(results));
  desk.gpulab({"report", "r.json", "-o", "r.md"});
  EXPECT_THAT(read_file(desk / "r.md"), HasSubstr("faster than serial"));
}

TEST_F(ReportOfWork, InChineseHasNoEnglishThoughItWasRunInEnglish) {
  desk.gpulab({"profile", "ws/cuda.cu", "--set", "n=1000", "--no-rungs"});
  desk.write("ws/notes.md", "## 实验心得\n很好\n");
  desk.environment["GPULAB_LANG"] = "zh";
  const std::string text = report();
  EXPECT_EQ(english_in(text.substr(0, text.find("四、")) + text.substr(text.find("五、"))), "");
}

TEST_F(ReportOfWork, RunsAndReadsNothingOfSomebodyElses) {
  fs::remove_all(desk / "ws/.gpulab");  // as in a zip
  for (const char* name : {"notes.md", "cuda.cu"}) {
    fs::remove(desk / "ws" / name);
    fs::create_symlink(desk.write("private.txt", "SECRET"), desk / "ws" / name);
  }
  EXPECT_THAT(report(), AllOf(HasSubstr("not checked"), Not(HasSubstr("SECRET"))));
  EXPECT_THAT(report({"--notes", "ws/notes.md"}), HasSubstr("SECRET"));
}

TEST(Report, InWordHasRealTablesFormulasAndFigures) {
  if (!find_program("pandoc")) GTEST_SKIP() << "this test needs pandoc";
  Desk desk;
  write_odd_results(desk);
  desk.write("n.md", "It is $\\frac{a}{b}$ </w:p>.\n\n| x | y |\n|-|-|\n| 1 | 2 |\n");
  const auto write = [&](const char* name, const Strings& more = {}) {
    Strings arguments = {"report", "r.json", "--notes", "n.md", "-o", name};
    append(arguments, more);
    return desk.gpulab(arguments);
  };
  ASSERT_EQ(write("first.docx").status, 0);
  ASSERT_EQ(write("r.docx", {"--reference-doc", "first.docx"}).status, 0);
  EXPECT_THAT(
      run_command({{"pandoc", desk / "r.docx", "--to=html", "--mathml", "--wrap=none"}}).output,
      AllOf(HasSubstr("<table"), HasSubstr("<mfrac>"), HasSubstr("<img"), HasSubstr("&lt;/w:p&gt;"),
            HasSubstr("a&lt;b"), HasSubstr("Figure 1.")));
  EXPECT_THAT(write("r.docx", {"--reference-doc", "n.md"}).err, HasSubstr("n.md is no .docx"));
  write("r.html");
  EXPECT_THAT(read_file(desk / "r.html"), HasSubstr("<mfrac>"));

  fs::create_directory(desk / "bin");
  fs::create_symlink(*find_program("ldd"), desk / "bin/ldd");
  desk.environment["PATH"] = desk / "bin";
  EXPECT_THAT(write("r.docx").err, HasSubstr("sudo apt install pandoc"));
  EXPECT_THAT(write("r.html").err, HasSubstr("stay as they were typed"));
  EXPECT_THAT(read_file(desk / "r.html"), HasSubstr("$\\frac{a}{b}$"));
}

TEST(Report, ATemplateOfRelease1StillRewordsIt) {
  const Desk desk;
  desk.write("t.yaml",
             "language: de\nsections: [{heading: Zahlen, show: [findings, table]}]\n"
             "sentences: {byline: \"von {author}\", fastest: \"{variant} gewinnt\"}\nwords: "
             "{total: gesamt, n: Länge}\n");
  desk.gpulab({"report", source_path("examples/vecadd.json"), "--template", "t.yaml", "--author",
               "Li", "-o", "r.md"});
  EXPECT_THAT(read_file(desk / "r.md"), AllOf(HasSubstr("von Li"), HasSubstr(" gewinnt"),
                                              HasSubstr("| Länge | variant | gesamt |")));
}

TEST(Report, SaysWhichOfATemplatesWordsRewordNothing) {
  const Desk desk;
  desk.write(
      "t.yaml",
      "words: {Totl: gesamt, Table: Tabelle, kernel: Kern, n: Länge, GB/s: Rate, Class: Kurs,\n"
      "  '{title}: {kind}': '{kind}'}\n");
  const Desk::Reply reply = desk.gpulab(
      {"report", source_path("examples/vecadd.json"), "--template", "t.yaml", "-o", "r.md"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.err, HasSubstr(R"(in this report: "Table", "Totl".)"));
  EXPECT_THAT(read_file(desk / "r.md"), HasSubstr("Kurs"));
}

TEST(Report, SaysWhyASourceHasOddCharacters) {
  const Desk desk;
  desk.gpulab({"start", "vecadd", "."});
  const Strings report = {"report", "--no-check", "-o", "r.md"};
  desk.write("cuda.cu", "// 相加\n");
  EXPECT_THAT(desk.gpulab(report).err, Not(HasSubstr("UTF-8")));
  desk.write("cuda.cu", "// \xcf\xe0\xbc\xd3\n");
  EXPECT_THAT(desk.gpulab(report).err, HasSubstr("cuda.cu has characters that cannot be shown"));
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
