// Files as students save them, and what the compiler makes of them.
#include "support/support.hpp"

namespace gpulab {
namespace {

class StudentsFile : public testing::Test {
 protected:
  StudentsFile() {
    desk.environment = {
        {"GPULAB_NVCC", "none"}, {"CUDA_VISIBLE_DEVICES", "-1"}, {"GPULAB_CACHE", desk / "cache"}};
  }

  Json check(const std::string& text, const std::string& name = "cuda.cu") {
    return desk.check({desk.write(name, text), "--lab", "vecadd", "--task", "cuda"});
  }

  Json first_finding(const std::string& from, const std::string& to) {
    return check(replace_all(right, from, to)).at("findings").at(0);
  }

  const std::string right = read_file(source_path("tests/data/submissions/vecadd/cuda/right.cu"));
  Desk desk;
};

TEST_F(StudentsFile, IsCompiledAgainOnlyWhenItOrItsHeaderChanges) {
  desk.write("mine.h", "");
  const std::string text = "#include \"mine.h\"\n" + right;
  EXPECT_EQ(check(text).at("compiled"), true);
  EXPECT_EQ(check(text).at("compiled"), false);
  desk.write("mine.h", "#define blockDim gridDim\n");
  EXPECT_EQ(check(text).at("status"), "failed");
}

TEST_F(StudentsFile, MayHaveCrlfABomAndGbkComments) {
  EXPECT_EQ(check("\uFEFF" + replace_all(right, "\n", "\r\n")).at("status"), "passed");
  // The last character's second byte is a backslash.
  EXPECT_EQ(check(replace_all(right, "__global__", "// \xcf\xf2\xc1\xbf\xd5\x5c\r\n__global__"))
                .at("status"),
            "passed");
}

TEST_F(StudentsFile, MayHaveAnyPathAndIsNamedByIt) {
  const Json finding =
      check(replace_all(right, "i < n", "i <= n"), "实验 一/我的 $(x).cu").at("findings").at(0);
  EXPECT_EQ(finding.at("file"), "我的 $(x).cu");
  EXPECT_THAT(lines_of(right).at(finding.at("line").get<std::size_t>() - 1), HasSubstr("i < n"));
}

TEST_F(StudentsFile, ASharedVariableIsNamedWhateverTheOptimizerDoes) {
  const std::string careful =
      read_file(source_path("tests/data/submissions/matmul/openmp/right_with_outer_variables.cpp"));
  const auto findings = [&](const std::string& text) {
    return dump(desk.check({desk.write("openmp.cpp", text), "--lab", "matmul"}).at("findings"));
  };
  EXPECT_EQ(findings(careful), "[]");
  EXPECT_THAT(findings(replace_all(careful, "private(j, l)", "private(j)")),
              HasSubstr("openmp.cpp:14, every thread writes the same l."));
}

TEST_F(StudentsFile, CompilerErrorsShowTheirLine) {
  const Json finding = first_finding("x[i]", "w[i]");
  EXPECT_EQ(finding.at("kind"), "compile-error");
  EXPECT_THAT(finding.value("message", ""),
              AllOf(HasSubstr("cuda.cu:"), HasSubstr("'w' was not declared"), HasSubstr("w[i]")));
}

TEST_F(StudentsFile, OldCourseCodeIsNamed) {
  EXPECT_THAT(first_finding("void vecadd", "void end() { cudaThreadExit(); }\nvoid vecadd")
                  .value("hint", ""),
              HasSubstr("CUDA 13 has no"));
  EXPECT_EQ(first_finding("void vecadd", "void f() { goto end; int a = 1; end:; }\nvoid vecadd")
                .at("kind"),
            "old-cuda");
}

TEST_F(StudentsFile, WhatNvccWouldRefuseIsRefused) {
  EXPECT_THAT(
      first_finding("void vecadd",
                    "int g() { return 1; }\n__global__ void f(int* a) { *a = g(); }\nvoid vecadd")
          .value("message", ""),
      HasSubstr("cannot call the host function 'g'"));
}

TEST_F(StudentsFile, AFeatureThatIsNotEmulatedSkipsItWithStatus3) {
  desk.write("cuda.cu", replace_all(right, "void vecadd", "cudaGraph_t graph;\nvoid vecadd"));
  const Desk::Reply reply = desk.gpulab({"check", "cuda.cu", "--lab", "vecadd"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.out, HasSubstr("does not cover cudaGraph_t"));
}

TEST_F(StudentsFile, AHangOnTheCpuIsEnded) {
  desk.write("labs/vecadd/lab.yaml", "cases: {n: 1}\ntimeout: 0.3\ntasks: {openmp: }\n");
  fs::copy(install_prefix() / "lib/gpulab/vecadd.so", desk / "labs");
  desk.environment["GPULAB_PATH"] = desk / "labs";
  desk.write("openmp.cpp",
             "void vecadd(const double*, const double*, double* z, std::size_t) {\n  for (volatile "
             "double* p = z;;) *p = 1;\n}\n");
  const Json finding = desk.check({"openmp.cpp", "--lab", "vecadd"}).at("findings").at(0);
  EXPECT_EQ(finding.at("kind"), "timeout");
  EXPECT_EQ(finding.at("line"), 2);
}

}  // namespace
}  // namespace gpulab
