// gpulab check, on programs with a main of their own.
#include "evidence/kinds.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

class OwnProgram : public testing::Test {
 protected:
  OwnProgram() { desk.environment["GPULAB_NVCC"] = "none"; }

  Json check(const std::string& name, const std::string& text, Strings flags = {}) {
    desk.write(name, text);
    flags.insert(flags.begin(), name);
    return desk.check(flags);
  }

  static std::string first_kind(const Json& report) {
    return report.at("findings").at(0).at("kind");
  }

  Desk desk;
};

// Its first line has the status and the first finding's kind, and the next ones words of that
// finding.
class WholeSample : public OwnProgram, public testing::WithParamInterface<std::string> {};

TEST_P(WholeSample, GetsItsVerdict) {
  const std::string text = read_file(source_path("tests/data/whole") / GetParam());
  desk.write("helpers.cuh", read_file(source_path("tests/data/programs/helpers.cuh")));
  const Json report = check(GetParam(), replace_all(text, "../programs/", ""));
  const Strings lines = lines_of(text);
  EXPECT_EQ(fmt::format("// {}: {}", report.value("status", ""), first_kind(report)), lines[0])
      << report;
  const Json& first = report.at("findings").at(0);
  for (std::size_t l = 1; lines.at(l).starts_with("// "); ++l)
    EXPECT_THAT(first.value("message", "") + first.value("hint", ""),
                HasSubstr(lines[l].substr(3)));
}

INSTANTIATE_TEST_SUITE_P(All, WholeSample, testing::ValuesIn(files_under("tests/data/whole", 1)),
                         test_name);

TEST_F(OwnProgram, AFolderIsBuiltWholeAndRunsWithItsArgumentsAndData) {
  desk.write("lab/include/scale.h",
             "static __constant__ int factor;\n__device__ int twice(int);\n");
  desk.write("lab/src/twice.cu",
             "#include \"scale.h\"\n__device__ int twice(int x) { return 2 * x + factor; }\n");
  desk.write("lab/src/kernel.cu", "__global__ void scale(int* x) { *x = twice(*x) * factor; }\n");
  desk.write("lab/src/read.c", R"(#include <stdio.h>
int number_in(const char* name) { int new = 0; fscanf(fopen(name, "r"), "%d", &new); return new; })");
  desk.write("lab/src/main.cu", R"(#include "scale.h"
#include "kernel.cu"
extern "C" int number_in(const char*);
int main(int, char** argv) {
  int *x, wanted = number_in(argv[1]);
  cudaMallocManaged(&x, sizeof *x);
  *x = number_in("data.txt");
  cudaMemcpyToSymbol(factor, &wanted, sizeof wanted);
  scale<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  printf("%d %s\n", *x, argv[2]);
})");
  desk.write("lab/data.txt", "7");
  desk.write("factor.txt", "3");
  const Desk::Reply reply = desk.gpulab({"check", "lab", "--json", "--", "factor.txt", "--json"});
  ASSERT_EQ(reply.status, 0) << reply.out << reply.err;
  const Json report = Json::parse(reply.out).at("tasks").at(0);
  EXPECT_EQ(report.at("task"), "program");
  EXPECT_EQ(report.at("output"), "42 --json\n");
  EXPECT_EQ(report.at("exit_status"), 0);
  EXPECT_EQ(first_kind(report), name_of(Kind::no_reference));
}

TEST_F(OwnProgram, ReadsOurInputAndPrintsBeforeTheVerdict) {
  desk.write("echo.c", "#include <stdio.h>\nint main() { printf(\"got %c\\n\", getchar()); }\n");
  Command command = desk.command({"check", "echo.c"});
  command.arguments = {"sh", "-c", "echo x | " + shell_line(command.arguments)};
  EXPECT_THAT(run_command(command).output, testing::StartsWith("got x\n\necho.c: PASSED"));
}

TEST_F(OwnProgram, OpenAccInAHeaderIsSwitchedOn) {
  desk.write("common.h", "#ifdef _OPENACC\n#include <openacc.h>\n#endif\n");
  const Json report = check("main.c", R"(#include "common.h"
int main() { return acc_get_device_type() == acc_device_none; })");
  EXPECT_EQ(report.at("status"), "passed");
}

TEST_F(OwnProgram, TheOnlyCompilerWarningsAreAboutWhatTheAuthorWrote) {
  const Json report = check("main.c", R"(void fill(float a[8][8]) {
#pragma acc parallel loop copy(a[0:8][0:8])
  for (int i = 0; i < 8; ++i) a[i][0] = 1;
}
int main() {
  float a[8][8] = {};
#pragma omp paralel
#pragma ivdep
  fill(a);
})");
  ASSERT_EQ(report.at("findings").size(), 2U) << report;  // with `no-reference`
  EXPECT_THAT(
      report["findings"][0].value("message", ""),
      HasSubstr("main.c:7: GCC does not know this directive: ignoring '#pragma omp paralel'"));
}

TEST_F(OwnProgram, PastALimitItIsSkippedAndNeverCalledEndless) {
  const Json late =
      check("wait.c", "int main() { for (volatile int go = 1; go;) {} }", {"--seconds", "0.5"});
  EXPECT_EQ(late.at("status"), "skipped");
  EXPECT_EQ(first_kind(late), name_of(Kind::over_limit));
  EXPECT_THAT(late.dump(), HasSubstr("--seconds"));
  const Json large = check("grow.c", R"(#include <stdlib.h>
#include <string.h>
#include <unistd.h>
void* volatile kept;
int main() { memset(kept = malloc(1 << 27), 1, 1 << 27); pause(); })",
                           {"--memory", "0.1"});
  EXPECT_THAT(large.dump(), HasSubstr("--memory"));
  EXPECT_TRUE(large.at("exit_status").is_null());
}

TEST_F(OwnProgram, OldCudaRunsWithAWarningForEach) {
  const Json report = check("old.cu", R"(#include <helper_cuda.h>
texture<float> table;
__global__ void look(float* out) { out[threadIdx.x] = __shfl_down(tex1Dfetch(table, threadIdx.x), 1); }
int main() {
  float* values;
  if (cudaMallocManaged(&values, 256) != cudaSuccess) goto Error;
  const int lanes = 32;
  for (int i = 0; i < lanes; ++i) values[i] = i;
  cudaBindTexture(nullptr, table, values, 128);
  look<<<1, lanes>>>(values + lanes);
  checkCudaErrors(cudaThreadSynchronize());
  printf("%g\n", values[lanes]);
Error:
  return 0;
})");
  EXPECT_EQ(report.at("output"), "1\n") << report;
  const auto is_old = [](const Json& finding) {
    return finding.at("kind") == name_of(Kind::old_cuda);
  };
  EXPECT_EQ(std::ranges::count_if(report.at("findings"), is_old), 4) << report;
}

TEST_F(OwnProgram, WhatIsLackingIsSkippedByNameAndASlipIsAnError) {
  EXPECT_THAT(check("a.cu", "#include <cufft.h>\nint main() {}").value("reason", ""),
              HasSubstr("cufft"));
  EXPECT_THAT(check("b.c", "#include <no_such_mpi.h>\nint main() {}").value("reason", ""),
              HasSubstr("no_such_mpi.h"));
  const Json slip = check("c.cu", "int main() {\n  int x = 1\n}");
  EXPECT_EQ(slip.at("status"), "failed");
  EXPECT_EQ(slip.at("findings").at(0).at("line"), 3);
}

TEST_F(OwnProgram, RunPointsToCheck) {
  desk.write("add.cu", "int main() {}");
  const Desk::Reply reply = desk.gpulab({"run", "add.cu"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, HasSubstr("gpulab check add.cu"));
}

}  // namespace
}  // namespace gpulab
