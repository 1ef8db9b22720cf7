// Each file in data/submissions/LAB/TASK starts with its verdict, and the kind of finding that it
// must get first.
#include <regex>

#include "support/support.hpp"

namespace gpulab {
namespace {

// All that a student is told, with every line that it cites moved down.
std::string with_lines_moved(const Json& report, int by) {
  const std::regex citation(R"((\.(?:cu|cpp|c):|"line":)(\d+))");
  const std::string text = dump(report.at("findings"));
  std::string moved, rest = text;
  for (std::sregex_iterator match(text.begin(), text.end(), citation), end; match != end; ++match) {
    moved += match->prefix().str() + match->str(1) + std::to_string(std::stoi(match->str(2)) + by);
    rest = match->suffix();
  }
  return moved + rest;
}

class SampleFile : public testing::TestWithParam<std::string> {
 protected:
  const Strings parts = split(GetParam(), "/");
  const fs::path file = source_path("tests/data/submissions") / GetParam();
  const Strings expected = split(lines_of(read_file(file)).at(0), "/: ");
  Desk desk;
};

TEST_P(SampleFile, GetsItsVerdictWhereverItsLinesAre) {
  desk.environment.insert({{"GPULAB_NVCC", "none"}, {"CUDA_VISIBLE_DEVICES", "-1"}});
  const auto check_moved_down = [&](int lines) {
    desk.write(parts[2], std::string(static_cast<std::size_t>(lines), '\n') + read_file(file));
    return desk.check({parts[2], "--lab", parts[0], "--task", parts[1]});
  };
  const Json report = check_moved_down(0);
  EXPECT_EQ(report.at("status"), expected[0]) << report;
  const Json& findings = report.at("findings");
  if (expected.size() == 1) {
    for (const Json& finding : findings) EXPECT_NE(finding.at("severity"), "warning") << report;
    return;
  }
  EXPECT_EQ(findings.at(0).at("kind"), expected[1]) << report;

  // On the emulator the words are the same on every run, so only the lines may differ.

  const int lines = 1 + static_cast<int>(fs::file_size(file) % 97);
  EXPECT_EQ(with_lines_moved(check_moved_down(lines), 0), with_lines_moved(report, lines));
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
