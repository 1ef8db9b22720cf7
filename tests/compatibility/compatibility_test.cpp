// Each folder here holds what a user made with that release. Nothing in it may change; a new format adds a folder.
#include "config/plan.hpp"
#include "support/classroom.hpp"

namespace gpulab {
namespace {

class Release : public testing::TestWithParam<std::string> {
 protected:
  Release() { fs::copy(source_path("tests/compatibility") / GetParam(), room / "", fs::copy_options::recursive); }
  Classroom room;
};

TEST_P(Release, ResultsOpenWhole) {
  const Json stored = Json::parse(read_file(room / "results.json"));
  for (const auto& change : Json::diff(stored, Json::parse(results_text(read_results(room / "results.json")))))
    EXPECT_TRUE(change.at("op") == "add" || change.at("path") == "/format") << change;
  EXPECT_EQ(room.gpulab({"show", "results.json"}).status, 0);
}

TEST_P(Release, AConfigRuns) {
  const auto reply = room.gpulab({"run", "config.yaml", "-o", "new.json"});
  ASSERT_EQ(reply.status, 0) << reply.err;
  const Results results = read_results(room / "new.json");
  EXPECT_THAT(results.variant_names(), ElementsAre("serial", "openmp", "cuda", "my/openmp", "my/again"));
  EXPECT_EQ(results.measurements.size(), 18);
}

TEST_P(Release, AWorkspaceIsCheckedAndSubmitted) {
  EXPECT_EQ(room.check({"workspace/cuda.cu"}).at("status"), "passed");
  EXPECT_EQ(room.check({"workspace/streams.cu"}).at("status"), "failed");
  EXPECT_EQ(room.gpulab({"submit", "workspace", "-o", "handed.zip"}).status, 0);
}

TEST_P(Release, GradesKeepTheirSeedVerdictsAndMarks) {
  const std::string seed = read_file(room / "out/grading.json");
  room.set_lab_file(read_file(room / "lab.yaml"));
  const auto reply = room.grade();
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_EQ(Json::parse(read_file(room / "out/grading.json")).at("seed"), Json::parse(seed).at("seed"));
  EXPECT_EQ(room.cell("right", "score"), "12.5");
  EXPECT_EQ(room.cell("wrong", "score"), "4");
}

TEST_P(Release, APluginAndItsModuleRun) {
  const std::string plugin = install_prefix() / "tests/compatibility" / GetParam() / "scale.so";
  const Measurement m =
      room.run(fmt::format("lab: scale\nplugin: {}\nparams: {{n: 5000, factor: 4}}\n", dump(plugin))).measurements.at(0);
  EXPECT_EQ(m.status, Status::ok) << m.reason;
  EXPECT_EQ(m.work.flops, 5000);
  EXPECT_EQ(m.notes.value("built_for", ""), "release one");
}

INSTANTIATE_TEST_SUITE_P(Compatibility, Release, testing::Values("1.0", "1.1"), test_name);

// What release 1.1 was the first to store.
class ReleaseWithReports : public Release {};

TEST_P(ReleaseWithReports, VerdictsProfilesNotesAndATemplateMakeAReport) {
  if (!fs::exists(install_prefix() / "bin/gpulab-gui")) GTEST_SKIP() << "this test needs Qt";
  const auto reply = room.gpulab({"report", "workspace", "--template", "template.yaml", "-o", "report.md"});
  ASSERT_EQ(reply.status, 0) << reply.err;
  const std::string text = read_file(room / "report.md");
  for (const char* part :
       {"Assignment 1: ", "学生甲", "007", "2B", "未通过", "my/openmp", "wall time", "cuda.cu:", "$t = b / w$"})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_THAT(text, Not(HasSubstr("> - ")));  // no caution that the code has changed
}

TEST_P(ReleaseWithReports, ACoursesCatalogIsRead) {
  room.environment.insert({{"GPULAB_TRANSLATIONS", room / "translations"}, {"GPULAB_LANG", "de"}});
  EXPECT_THAT(room.gpulab({"show", "results.json"}).out, HasSubstr("Variante"));
}

INSTANTIATE_TEST_SUITE_P(Compatibility, ReleaseWithReports, testing::Values("1.1"), test_name);

}  // namespace
}  // namespace gpulab
