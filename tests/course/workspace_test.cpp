#include "course/archive.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

class Started : public testing::TestWithParam<std::string> {};

TEST_P(Started, HasStartersThatCompileAndFailAndTheQuestions) {
  const Desk desk;
  ASSERT_EQ(desk.gpulab({"start", GetParam(), "我的 lab"}).status, 0);
  const Desk::Reply reply = desk.gpulab({"check", "我的 lab", "--json"});
  EXPECT_EQ(reply.status, 1);
  const Json reports = Json::parse(reply.out);
  for (const auto& task : reports.at("tasks"))
    EXPECT_EQ(task.at("findings").at(0).at("kind"), "unwritten") << task;
  const std::string last = lines_of(trim(read_file(desk / "我的 lab/handout.md"))).back();
  EXPECT_THAT(read_file(desk / "我的 lab/notes.md"), HasSubstr(last.substr(3)));
}

INSTANTIATE_TEST_SUITE_P(Labs, Started, testing::Values("vecadd", "addconst", "matmul", "julia"),
                         test_name);

class InAWorkspace : public testing::Test {
 protected:
  InAWorkspace() { desk.gpulab({"start", "vecadd", "."}); }
  const std::string right = read_file(source_path("plugins/vecadd/variants/openmp.cpp"));
  Desk desk;
};

TEST_F(InAWorkspace, StartingAgainRestoresWhatIsMissingAndKeepsTheRest) {
  desk.write("openmp.cpp", "mine");
  fs::remove(desk / "cuda.cu");
  EXPECT_THAT(desk.gpulab({"start", "vecadd"}).out, HasSubstr("Written to .: cuda.cu\n"));
  EXPECT_EQ(read_file(desk / "openmp.cpp"), "mine");
  EXPECT_THAT(desk.gpulab({"start", "julia", "."}).err, HasSubstr("is a workspace for vecadd"));
}

TEST(Workspaces, OneFromABundleWorksWhereverItIsMovedAndAnOldOneIsMended) {
  const Desk desk;
  ASSERT_EQ(desk.gpulab({"release", "vecadd", "-o", "lab.zip"}).status, 0);
  Allowance allowance{1e9, 1000};
  unpack_archive(desk / "lab.zip", desk / "downloads", allowance);
  ASSERT_EQ(desk.gpulab({"start", "downloads/vecadd-lab", "first"}).status, 0);
  const std::string config = read_file(desk / "first/run.yaml");
  EXPECT_THAT(config, Not(HasSubstr(desk / "")));

  const std::string mine = "# mine\r\nlab: vecadd\r\n";
  desk.write("old/run.yaml", mine + "plugin: \"/gone/vecadd.so\"  # why\r\nseed: 7");
  desk.write("old/.clangd", R"(Add: ["-I/gone/include/gpulab/emulator", "-DMINE"])");
  EXPECT_THAT(desk.gpulab({"check", "old"}).err, HasSubstr("`gpulab start LAB WORKSPACE` mends"));
  EXPECT_THAT(desk.gpulab({"start", "downloads/vecadd-lab", "old"}).out,
              HasSubstr("Paths mended in: run.yaml, .clangd"));
  EXPECT_EQ(read_file(desk / "old/run.yaml"),
            mine + "# why\nplugin: \".gpulab/lab/vecadd.so\"\nseed: 7");
  EXPECT_THAT(read_file(desk / "old/.clangd.old"), HasSubstr("-DMINE"));

  desk.write("downloads/vecadd-lab/vecadd/handout.md", "second edition");
  desk.write("old/handout.md", "with my notes");
  desk.gpulab({"start", "downloads/vecadd-lab", "first"});
  EXPECT_EQ(read_file(desk / "first/handout.md"), "second edition");
  EXPECT_THAT(desk.gpulab({"start", "downloads/vecadd-lab", "old"}).out,
              HasSubstr("for the lab's: handout.md"));
  EXPECT_EQ(read_file(desk / "old/handout.md"), "with my notes");

  fs::remove_all(desk / "downloads");
  fs::rename(desk / "first", desk / "moved");
  EXPECT_EQ(desk.check({"moved/openmp.cpp"}).at("findings").at(0).at("kind"), "unwritten");
}

TEST_F(InAWorkspace, AFileOrATaskCanBeNamed) {
  desk.write("openmp.cpp", right);
  EXPECT_EQ(desk.gpulab({"check", "openmp"}).status, 0);
  desk.write("try2.cu", read_file(desk / "cuda.cu"));
  EXPECT_THAT(desk.gpulab({"check", "try2.cu"}).err, HasSubstr("say which task try2.cu solves"));
  desk.write("run.yaml", read_file(desk / "run.yaml") + "  - {file: try2.cu, task: streams}\n");
  EXPECT_EQ(desk.check({"try2.cu"}).at("task"), "streams");
  EXPECT_EQ(desk.gpulab({"check", "absent.cu"}).status, 2);
}

TEST_F(InAWorkspace, AnEditorFindsNoFaultInRightFiles) {
  const auto clangd = find_program("clangd-22");
  if (!clangd) GTEST_SKIP() << "this test needs clangd-22";
  for (const char* name :
       {"vecadd/cuda/right_whole_program.cu", "matmul/tiled/right.cu", "matmul/cublas/right.cu",
        "addconst/multi_gpu/right_one_thread.cu", "vecadd/openmp/right.cpp"}) {
    const fs::path file = desk.write(name, read_file(source_path("tests/data/submissions") / name));
    const Finished checked = run_command(
        {{*clangd, "--log=error", "--check-locations=false", "--check=" + file.string()}});
    EXPECT_TRUE(checked.ok()) << name << '\n' << checked.output;
  }
}

TEST_F(InAWorkspace, HintsComeOneAtATime) {
  EXPECT_THAT(desk.gpulab({"hint", "openmp"}).out,
              AllOf(HasSubstr("Hint 1 of 3"), Not(HasSubstr("pragma"))));
  EXPECT_THAT(desk.gpulab({"hint", "openmp", "3"}).out, HasSubstr("pragma"));
  EXPECT_THAT(desk.gpulab({"hint", "openmp", "4"}).err, HasSubstr("has 3 hints"));
}

TEST_F(InAWorkspace, ResultsStayInItFromWhereverItIsRun) {
  desk.gpulab({"start", "vecadd", "second"});
  desk.gpulab({"run", "second", "--set", "n=1000", "--set", "sources=[]"});
  EXPECT_EQ(newest_runs(desk / "second/results").size(), 1);
  EXPECT_FALSE(fs::exists(desk / "results"));

  Command from_below = desk.command({"run", "--set", "n=2000", "--set", "sources=[]"});
  from_below.folder = desk / "second/results";
  run_command(from_below);
  EXPECT_EQ(newest_runs(desk / "second/results").size(), 2);
}

TEST_F(InAWorkspace, RunTimesTheFilesAndSubmitPacksThem) {
  desk.write("openmp.cpp", right);
  desk.write("旧 版.cpp", right);
  desk.write("a.out", "");
  desk.gpulab(
      {"run", "--set", "n=1000", "--set", "sources=openmp.cpp", "-o", "results/first.json"});
  EXPECT_EQ(read_results(desk / "results/first.json").measurements.back().status, Status::ok);
  EXPECT_THAT(desk.gpulab({"submit"}).err,
              AllOf(HasSubstr("There is no report"), HasSubstr("cuda.cu is still the starter")));
  const std::string listing =
      run_command({{"cmake", "-E", "tar", "tf", desk / "vecadd-submission.zip"},
                   {},
                   {{"LC_ALL", "C.UTF-8"}}})
          .output;
  EXPECT_THAT(lines_of(listing),
              ElementsAre("cuda.cu", "notes.md", "openmp.cpp", "results/first.json", "run.yaml",
                          "streams.cu", "旧 版.cpp"));
}

TEST_F(InAWorkspace, SubmitPacksWhatIsIncludedByAnyName) {
  desk.write("openmp.cpp", "#include \"build/add.hxx\"\n");
  desk.write("build/add.hxx", "#include \"../body.txt\"\n");
  desk.write("body.txt", right);
  ASSERT_EQ(desk.gpulab({"submit", "-o", "class/a.zip"}).status, 0);
  ASSERT_EQ(desk.gpulab({"grade", "vecadd", "class", "--tasks", "openmp", "-o", "out"}).status, 0);
  EXPECT_THAT(read_file(desk / "out/grades.csv"), HasSubstr("10,passed"));
}

}  // namespace
}  // namespace gpulab
