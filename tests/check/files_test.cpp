// Files as students save them, and what the compiler makes of them.
#include "evidence/kinds.hpp"
#include "support/support.hpp"
#include "toolchain/compilers.hpp"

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

  void use_lab_file(const std::string& text) {
    desk.write("labs/vecadd/lab.yaml", text);
    fs::copy(install_prefix() / "lib/gpulab/vecadd.so", desk / "labs");
    desk.environment["GPULAB_PATH"] = desk / "labs";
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

TEST_F(StudentsFile, HasAnEndlessLoopOnlyIfNothingInItChanges) {
  use_lab_file("{cases: {n: 1}, tasks: {cuda: }}");
  const auto with_loop = [&](const std::string& loop) {
    return check("__device__ int count;\n" +
                 replace_all(right, "if (i < n)", "if (i == 0) {" + loop + "}\n  if (i < n)"));
  };
  EXPECT_THAT(with_loop("for (int k = 0; k < 5; k += blockIdx.y) z[0] = k;").dump(),
              HasSubstr("a loop in which nothing changes"));
  // Each takes many more steps than lie between two looks at the thread.
  for (const std::string loop : {"for (int k = 0; k < 1000000; ++k) z[0] = 0;",
                                 "for (z[0] = 0; z[0] < 1000000;) atomicAdd(z, 1.0);",
                                 "for (count = 0; count < 1000000; ++count) {}",
                                 "__shared__ int s; for (s = 0; s < 1000000; ++s) {}",
                                 "for (const auto start = clock(); clock() - start < 100000;) {}"})
    EXPECT_EQ(with_loop(loop).at("status"), "passed") << loop;
}

TEST_F(StudentsFile, MayHaveCrlfABomAndGbkComments) {
  EXPECT_EQ(check("\uFEFF" + replace_all(right, "\n", "\r\n")).at("status"), "passed");
  // The last character's second byte is a backslash.
  EXPECT_EQ(check(replace_all(right, "__global__", "// \xcf\xf2\xc1\xbf\xd5\x5c\r\n__global__"))
                .at("status"),
            "passed");
}

TEST_F(StudentsFile, ABackslashAfterAWholeCharacterJoinsLinesAsForTheCompiler) {
  EXPECT_EQ(check("const char* text = \"结果\\\n正确\";\n" + right).at("status"), "passed");
  for (const std::string comment : {"// 相加", "// \xcf\xe0\xbc\xd3", "// \xd5\x5c"})
    EXPECT_EQ(check(comment + "\\\n#error joined to the comment\n" + right).at("status"), "passed");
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
  EXPECT_THAT(findings(careful), Not(HasSubstr("error")));
  EXPECT_THAT(findings(replace_all(careful, "private(j, l)", "private(j)")),
              AllOf(HasSubstr(name_of(Kind::shared_variable)), HasSubstr("A race on l,")));
}

TEST_F(StudentsFile, CompilerErrorsShowTheirLine) {
  const Json finding = first_finding("x[i]", "w[i]");
  EXPECT_EQ(finding.at("kind"), name_of(Kind::compile_error));
  EXPECT_THAT(finding.value("message", ""),
              AllOf(HasSubstr("cuda.cu:"), HasSubstr("'w' was not declared"), HasSubstr("w[i]")));
}

TEST_F(StudentsFile, OldCourseCodeIsNamed) {
  EXPECT_THAT(first_finding("void vecadd", "void end() { cudaThreadExit(); }\nvoid vecadd")
                  .value("hint", ""),
              HasSubstr("CUDA 13 has no"));
  EXPECT_EQ(first_finding("void vecadd", "void f() { goto end; int a = 1; end:; }\nvoid vecadd")
                .at("kind"),
            name_of(Kind::old_cuda));
}

TEST_F(StudentsFile, ADroppedCallRunsUnlessTheNvccHereRefusesIt) {
  const std::string text = replace_all(right, "  add<<<", "  cudaThreadSynchronize();\n  add<<<");
  const Json lenient = check(text);
  EXPECT_EQ(lenient.at("status"), "passed");
  EXPECT_EQ(lenient.at("findings").at(0).at("kind"), name_of(Kind::old_cuda));
  if (cuda_compiler().major < 13) GTEST_SKIP() << "the rest needs nvcc 13";
  desk.environment.erase("GPULAB_NVCC");
  EXPECT_EQ(check(text).at("status"), "failed");
}

TEST_F(StudentsFile, AClockThatIsReadBeforeTheWaitIsAWarning) {
  const std::string launch = "  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n);";
  const Json report = check(replace_all(right, launch, "  clock();\n" + launch + "\n  clock();"));
  EXPECT_EQ(report.at("status"), "passed");
  EXPECT_EQ(report.at("findings").at(0).at("kind"), name_of(Kind::early_clock)) << report;
}

TEST_F(StudentsFile, ABeginnersSlipIsNamed) {
  for (const auto& [from, to, told] : {std::tuple{"y[i];", "y[i]；", "full-width"},
                                       {"(size_t)blockDim.x", "blockDim", "blockDim.x"},
                                       {"threadIdx.x", "threadidx.x", "threadIdx"},
                                       {"if (i < n)", "double own[n];", "must be known"},
                                       {"256>>>", "256, cudaStream_t()>>>", "fourth"},
                                       {"cudaMalloc(&dx", "cudaMalloc(dx", "put & before it"},
                                       {"<<<(n + 255) / 256, 256>>>", "<<1, 256>>", "three"}}) {
    const Json finding = first_finding(from, to);
    EXPECT_THAT(finding.value("message", "") + finding.value("hint", ""), HasSubstr(told));
  }
}

TEST_F(StudentsFile, MemoryThatACopysDestructorFreedIsToldSo) {
  const Json finding = check("struct Owner { void* p; ~Owner() { cudaFree(p); } };\n" +
                             replace_all(right, "  add<<<", "  Owner{dx};\n  add<<<"))
                           .at("findings")
                           .at(0);
  EXPECT_THAT(finding.value("hint", ""), HasSubstr("destructor"));
}

TEST_F(StudentsFile, WhatNvccAcceptsIsNotFailedForWhatOnlyGccRefuses) {
  if (!cuda_compiler()) GTEST_SKIP() << "this test needs nvcc";
  desk.environment.erase("GPULAB_NVCC");
  const Json report =
      check(right + "#ifndef __CUDACC_VER_BUILD__\nauto end = only_for_nvcc();\n#endif\n");
  EXPECT_NE(report.at("status"), "failed") << report;
}

TEST_F(StudentsFile, MayTakeItsKernelFromAnAbsolutePathOrFromCpath) {
  const std::size_t host_part = right.find("void vecadd");
  const fs::path header = desk.write("elsewhere/kernel.cuh", right.substr(0, host_part));
  EXPECT_EQ(check(fmt::format("#include \"{}\"\n{}", header.string(), right.substr(host_part)))
                .at("status"),
            "passed");
  desk.environment["CPATH"] = header.parent_path();
  EXPECT_EQ(check("#include <kernel.cuh>\n" + right.substr(host_part)).at("status"), "passed");
}

TEST_F(StudentsFile, ThatIsTooLargeOrMissingIsRefused) {
  EXPECT_EQ(check(right + std::string(1 << 20, ' ')).at("findings").at(0).at("kind"),
            name_of(Kind::too_large));
  ASSERT_EQ(desk.gpulab({"start", "vecadd"}).status, 0);
  fs::remove(desk / "vecadd/cuda.cu");
  EXPECT_EQ(desk.check({"vecadd", "--task", "cuda"}).at("findings").at(0).at("kind"),
            name_of(Kind::missing_file));
}

TEST_F(StudentsFile, IsToldWhatWasNotChecked) {
  const auto kinds_with = [&](const Strings& flags) {
    Strings arguments{desk.write("cuda.cu", right + "int unused() { int i; return 1; }\n"), "--lab",
                      "vecadd"},
        kinds;
    append(arguments, flags);
    const Json report = desk.check(arguments);
    for (const Json& finding : report.at("findings")) kinds.push_back(finding.at("kind"));
    return kinds;
  };
  EXPECT_THAT(kinds_with({}), ElementsAre(name_of(Kind::compiler_warning), name_of(Kind::dry_call),
                                          name_of(Kind::sampled)));
  EXPECT_THAT(kinds_with({"--on", "gpu"}), ElementsAre(name_of(Kind::unavailable)));
  const Json openacc = desk.check({source_path("tests/data/submissions/julia/openacc/right.cpp"),
                                   "--lab", "julia", "--task", "openacc"});
  EXPECT_EQ(openacc.at("ran_on"), "emulator");
  EXPECT_THAT(dump(openacc.at("findings")), HasSubstr(name_of(Kind::loops)));
}

TEST_F(StudentsFile, KeepsItsVerdictWhenItsPictureCannotBeSaved) {
  desk.write("cache/pictures", "a file where the folder would be");
  const Json report =
      desk.check({source_path("tests/data/submissions/matmul/tiled/stored_transposed.cu"), "--lab",
                  "matmul", "--task", "tiled"});
  EXPECT_EQ(report.at("status"), "failed");
  EXPECT_EQ(report.at("findings").back().at("kind"), name_of(Kind::no_picture));
}

TEST_F(StudentsFile, WhatNvccWouldRefuseIsRefused) {
  EXPECT_THAT(
      first_finding("void vecadd",
                    "int g() { return 1; }\n__global__ void f(int* a) { *a = g(); }\nvoid vecadd")
          .value("message", ""),
      HasSubstr("cannot call the host function 'g'"));
}

TEST_F(StudentsFile, AFeatureThatIsNotEmulatedSkipsItWithStatus3) {
  desk.write("cuda.cu",
             replace_all(right, "void vecadd", "cudaMipmappedArray_t levels;\nvoid vecadd"));
  const Desk::Reply reply = desk.gpulab({"check", "cuda.cu", "--lab", "vecadd"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.out, HasSubstr("does not cover cudaMipmappedArray_t"));
}

TEST_F(StudentsFile, AHangOnTheCpuIsEnded) {
  use_lab_file("cases: {n: 1}\ntimeout: 0.3\ntasks: {openmp: }\n");
  desk.write("openmp.cpp",
             "void vecadd(const double*, const double*, double* z, std::size_t) {\n  for (volatile "
             "double* p = z;;) *p = 1;\n}\n");
  const Json finding = desk.check({"openmp.cpp", "--lab", "vecadd"}).at("findings").at(0);
  EXPECT_EQ(finding.at("kind"), "timeout");
  EXPECT_EQ(finding.at("line"), 2);
}

}  // namespace
}  // namespace gpulab
