#include "course/archive.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

class Authoring : public testing::Test {
 protected:
  Authoring() {
    desk.environment.insert(
        {{"GPULAB_NVCC", has_gpu() ? "nvcc" : "none"}, {"HOME", desk / "home"}});
  }

  // The files of a bundle, unpacked on the desk.
  Contents unpack(const std::string& archive) const {
    Allowance allowance{1e9, 1000};
    unpack_archive(desk / archive, desk / "unpacked", allowance);
    Contents files;
    for (const auto& entry : fs::recursive_directory_iterator(desk / "unpacked")) {
      if (entry.is_regular_file())
        files[entry.path().lexically_relative(desk / "unpacked")] = read_file(entry);
    }
    return files;
  }

  void expect_status(const Strings& arguments, int status, const std::string& words = "") const {
    const Desk::Reply reply = desk.gpulab(arguments);
    EXPECT_EQ(reply.status, status) << join(arguments, " ") << '\n' << reply.out << reply.err;
    EXPECT_THAT(reply.out + reply.err, HasSubstr(words));
  }

  Desk desk;
};

TEST_F(Authoring, ANewLabIsShortAndGoesFromItsAuthorToAStudent) {
  expect_status({"new", "my-lab", "a folder 中文"}, 0);
  std::size_t lines = 0;
  for (const auto& entry : fs::recursive_directory_iterator(desk / "a folder 中文")) {
    if (entry.is_regular_file() && entry.path().filename() != "handout.md")
      lines += lines_of(read_file(entry)).size();
  }
  EXPECT_LE(lines, 90);
  EXPECT_LE(lines_of(read_file(desk / "a folder 中文/my-lab.cpp")).size(), 40);
  expect_status({"new", "my-lab", "a folder 中文"}, 2, "is there already");
  expect_status({"validate", "a folder 中文"}, 0, "no_bounds_check.cu fails with out-of-bounds");
  expect_status({"release", "a folder 中文", "-o", "x.zip", "--source", "cuda"}, 2,
                "it is the solution");
  expect_status({"release", "a folder 中文", "-o", "x.zip", "--omit", "serial"}, 2, "baseline");
  expect_status({"release", "a folder 中文", "-o", "lab.zip"}, 0, "As source: serial");
  for (const auto& [name, text] : unpack("lab.zip")) {
    EXPECT_THAT(name + (name.ends_with(".so") ? "" : text),
                Not(testing::ContainsRegex("5003|no_bounds_check|variants/cuda|blockIdx")));
  }

  const std::string answer = read_file(desk / "a folder 中文/variants/cuda.cu");
  desk.write("a folder 中文/lab.yaml", replace_all(read_file(desk / "a folder 中文/lab.yaml"),
                                                   "out-of-bounds", "shared-race"));
  expect_status({"validate", "a folder 中文"}, 1, "That is of the kind out-of-bounds");
  desk.environment["GPULAB_PATH"] = desk / "a folder 中文";
  expect_status({"list"}, 0, "my-lab");
  fs::remove_all(desk / "a folder 中文");

  expect_status({"start", "unpacked/my-lab-lab"}, 0);
  expect_status({"check", "my-lab"}, 1, "FAILED");
  desk.write("my-lab/cuda.cu", answer);
  expect_status({"check", "my-lab"}, 0, "PASSED");
  expect_status({"run", "my-lab", "--set", "n=1000", "-o", "results.json"}, 0);
  EXPECT_EQ(read_results(desk / "results.json").measurements.at(0).status, Status::ok);
}

TEST_F(Authoring, AVariantThatSharesAFileWithASolutionIsNeverSource) {
  expect_status({"release", "vecadd", "-o", "x.zip", "--source", "pinned"}, 2,
                "cuda.cu is part of the solution");
  expect_status({"release", "addconst", "-o", "x.zip", "--source", "cuda"}, 2,
                "slice.cuh is part of the solution");
}

class ShippedLab : public Authoring, public testing::WithParamInterface<std::string> {};

TEST_P(ShippedLab, Validates) { expect_status({"validate", GetParam()}, 0, "the solution passes"); }

INSTANTIATE_TEST_SUITE_P(All, ShippedLab, testing::Values("vecadd", "addconst", "matmul", "julia"),
                         test_name);

// Labs that the SDK was not made for.
class OtherLab : public ShippedLab {};

TEST_P(OtherLab, ValidatesRunsAndIsReleased) {
  fs::copy(source_path("tests/data/labs") / GetParam(), desk / "lab", fs::copy_options::recursive);
  expect_status({"validate", "lab"}, 0, "the solution passes");
  const Results results =
      desk.run(fmt::format("{{lab: {}, plugin: lab, timing: {{max_seconds: 0.1}}}}", GetParam()));
  EXPECT_EQ(results.measurements.at(0).status, Status::ok);
  EXPECT_EQ(results.measurements.at(1).status, has_gpu() ? Status::ok : Status::skipped);
  expect_status({"release", "lab", "-o", "lab.tar.gz"}, 0);
  for (const auto& [name, text] : unpack("lab.tar.gz")) EXPECT_THAT(name, Not(HasSubstr("secret")));
  expect_status({"start", fmt::format("unpacked/{}-lab", GetParam()), "work"}, 0);
  expect_status({"check", "work"}, 1, "FAILED at");
}

INSTANTIATE_TEST_SUITE_P(All, OtherLab, testing::Values("histogram", "scan", "convolution", "spmv"),
                         test_name);

}  // namespace
}  // namespace gpulab
