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

// A copy of a built lab, whose files can be changed with no build of its plugin.
class EditedLab : public Authoring {
 protected:
  EditedLab() {
    fs::create_directory(desk / "lab");
    for (const char* part : {"bodies.so", "bodies"})
      fs::copy(test_labs() / part, desk / "lab" / part, fs::copy_options::recursive);
    desk.write("lab/bodies/lab.yaml", "cases: {n: 3}\ntasks: {paint_it: {solution: serial}}\n");
  }
  void expect_refusal(int status_of_validate, const std::string& words) const {
    expect_status({"validate", "lab"}, status_of_validate, words);
    expect_status({"release", "lab", "-o", "x.zip"}, 2, words);
  }
};

TEST_F(EditedLab, AVariantThatDoesNotCompileIsRefused) {
  desk.write("lab/bodies/variants/kernels.cu", "oops\n");
  expect_refusal(1, "'oops' does not name a type");
  expect_status({"release", "lab", "-o", "x.zip", "--omit", "cuda"}, 0);
}

TEST_F(EditedLab, ASolutionAmongTheStartersIsNotReleased) {
  const std::string solution = read_file(desk / "lab/bodies/variants/serial.cpp");
  desk.write("lab/bodies/starters/paint_it.cpp~", solution);
  expect_status({"release", "lab", "-o", "x.zip"}, 0);
  for (const auto& [name, text] : unpack("x.zip")) EXPECT_NE(text, solution) << name;
  desk.write("lab/bodies/starters/old.cpp", solution);
  expect_status({"release", "lab", "-o", "y.zip"}, 2, "old.cpp is a copy of the solution");
}

TEST_F(EditedLab, ABinaryThatWasLeftToItsFirstUseIsBuiltForTheBundle) {
  fs::remove_all(desk / "lab/bodies/modules");
  expect_status({"release", "lab", "-o", "x.zip"}, 0);
  EXPECT_THAT(unpack("x.zip"), testing::Contains(testing::Key(HasSubstr("modules/serial.so"))));
}

TEST_F(EditedLab, ABaselineThatIsWrongIsRefused) {
  desk.write("lab/bodies/variants/paint.c", "void paint(unsigned char* rgba, int n) {}\n");
  expect_status({"validate", "lab"}, 1, "NO       serial, the baseline, passes");
}

TEST_F(EditedLab, AFaultInItsDeclarationsIsNotBlamedOnTheCompiler) {
  desk.write("lab/bodies/include/bodies.h", "typedef struct { float low, high; } Slab;\n");
  expect_refusal(2, "what the lab declares does not compile");
  fs::remove(desk / "lab/bodies/include/bodies.h");
  expect_refusal(2, "the lab has no include/bodies.h");
}

TEST_F(EditedLab, AMisspelledKindIsRefusedButKeepsNoStudentFromWorking) {
  desk.write("lab/bodies/lab.yaml",
             "cases: {n: 3}\nfinding_hints: {no-case: a, out_of_bounds: b}\n"
             "tasks: {all: {solution: serial}}\n");
  expect_refusal(2, "lab.yaml:2:29: there is no kind of finding \"out_of_bounds\"");
  expect_status({"start", "lab", "work"}, 0);
}

TEST_F(Authoring, ALabOfStructsAndSeveralFilesGoesFromItsAuthorToItsGrades) {
  expect_status({"validate", "bodies"}, 0,
                "yes      gpu: no_bounds_check fails with out-of-bounds");
  expect_status({"release", "bodies", "-o", "lab.zip"}, 0);
  EXPECT_TRUE(unpack("lab.zip").contains("bodies-lab/bodies/include/bodies.h"));
  expect_status({"start", "unpacked/bodies-lab", "class/ann"}, 0, "kernels.cu");
  expect_status({"check", "class/ann", "--task", "gpu"}, 1, "FAILED at");

  const fs::path solution = test_labs() / "bodies/variants";
  desk.write("class/ann/gpu.cu", read_file(solution / "cuda.cu"));
  desk.write("class/ann/kernels.cu", read_file(solution / "kernels.cu"));
  desk.write("class/ann/bodies.h", "#error the student's copy\n");
  expect_status({"check", "class/ann/kernels.cu", "--lab", "unpacked/bodies-lab"}, 0,
                "gpu.cu: PASSED");
  expect_status({"grade", "bodies", "class", "-o", "grades"}, 0);
  EXPECT_THAT(read_file(desk / "grades/grades.csv"), HasSubstr("ann,10,"));
}

TEST_F(Authoring, LabsAreListedInTheOrderOfATerm) {
  Strings names;
  const Json listed = Json::parse(desk.gpulab({"list", "--json"}).out);
  for (const Json& lab : listed.at("labs")) names.push_back(lab.at("name"));
  names.resize(shipped_labs().size());  // the tests' own have no place in it
  EXPECT_EQ(names, shipped_labs());
}

class ShippedLab : public Authoring, public testing::WithParamInterface<std::string> {};

TEST_P(ShippedLab, Validates) { expect_status({"validate", GetParam()}, 0, "the solution passes"); }

INSTANTIATE_TEST_SUITE_P(All, ShippedLab, testing::ValuesIn(shipped_labs()), test_name);

// One of them is a lab's source as release 1.0 had it.
class OtherLab : public ShippedLab {};

TEST_P(OtherLab, ValidatesRunsAndIsReleased) {
  fs::copy(source_path(GetParam() == "spmv" ? "tests/data/labs/spmv"
                                            : "tests/compatibility/1.0/lab-source"),
           desk / "lab", fs::copy_options::recursive);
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

INSTANTIATE_TEST_SUITE_P(All, OtherLab, testing::Values("convolution", "spmv"), test_name);

}  // namespace
}  // namespace gpulab
