// Each file in data/submissions/LAB/TASK starts with its verdict, and the kind of finding that it
// must get.
#include "support/support.hpp"

namespace gpulab {
namespace {

Strings kinds_in(const Json& report) {
  Strings kinds;
  for (const auto& finding : report.at("findings")) kinds.push_back(finding.at("kind"));
  return kinds;
}

class SampleFile : public testing::TestWithParam<std::string> {
 protected:
  const Strings parts = split(GetParam(), "/");
  const fs::path file = source_path("tests/data/submissions") / GetParam();
  const Strings expected = split(lines_of(read_file(file)).at(0), "/: ");
  Desk desk;
};

TEST_P(SampleFile, GetsItsVerdictWithNoGpuAndNoToolkit) {
  desk.environment.insert({{"GPULAB_NVCC", "none"}, {"CUDA_VISIBLE_DEVICES", "-1"}});
  const Json report = desk.check({file, "--lab", parts[0], "--task", parts[1]});
  EXPECT_EQ(report.at("status"), expected[0]) << report;
  if (expected.size() > 1) {
    EXPECT_THAT(kinds_in(report), testing::Contains(expected[1])) << report;
  }
}

INSTANTIATE_TEST_SUITE_P(All, SampleFile,
                         testing::ValuesIn(files_under("tests/data/submissions", 3)), test_name);

TEST(Submissions, RightOnesPassOnAGpu) {
  SKIP_WITHOUT_GPU();
  for (const auto& name : files_under("tests/data/submissions", 3)) {
    const Strings parts = split(name, "/");
    const fs::path file = source_path("tests/data/submissions") / name;
    if (read_file(file).starts_with("// failed")) continue;
    const Json report = Desk().check({file, "--lab", parts[0], "--task", parts[1]});
    EXPECT_EQ(report.at("status"), "passed") << report;
  }
}

}  // namespace
}  // namespace gpulab
