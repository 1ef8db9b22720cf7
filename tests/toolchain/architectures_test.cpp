#include "toolchain/architectures.hpp"

#include "support/support.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {

TEST(Architectures, AModuleRunsOnlyWhereItHasCodeOrPtxThatTheDriverReads) {
  const auto runs_on = [](const std::string& flags, int capability, int driver = 12080) {
    return !missing_architecture(flags, 12080,
                                 {.driver_cuda = driver, .gpus = {{"X", capability}}});
  };
  const std::string shipped =
      "-gencode=arch=compute_75,code=sm_75 -gencode=arch=compute_80,code=sm_80 "
      "-gencode=arch=compute_80,code=compute_80";
  for (const int old : {60, 61, 70}) EXPECT_FALSE(runs_on(shipped, old)) << old;
  for (const int newer : {75, 86, 120}) EXPECT_TRUE(runs_on(shipped, newer)) << newer;
  EXPECT_FALSE(runs_on(shipped, 90, 12040));
  EXPECT_TRUE(runs_on("-gencode=arch=compute_60,code=sm_60", 61));
  EXPECT_FALSE(runs_on("-foffload-options=nvptx-none=-misa=sm_75", 70));
  EXPECT_TRUE(runs_on("-O3", 60));
}

TEST(Architectures, OpenAccIsBuiltForTheOldestGpuThere) {
  EXPECT_EQ(gcc_architecture({}), "sm_75");
  EXPECT_EQ(gcc_architecture({.gpus = {{"H100", 90}, {"V100", 70}}}), "sm_70");
  EXPECT_EQ(gcc_architecture({.gpus = {{"GTX 1080", 61}}}), "sm_53");
}

TEST(Architectures, AGenerationsOwnInstructionsAreBuiltAndRunForItAlone) {
  const VariantSpec hopper{.capability = 90, .only_capability = true};
  EXPECT_THAT(nvcc_architecture_flags({.spec = hopper, .purpose = Purpose::shipping}),
              ElementsAre("-gencode=arch=compute_90a,code=sm_90a"));
  EXPECT_TRUE(hopper.runs_on(90));
  EXPECT_FALSE(hopper.runs_on(89));
  EXPECT_FALSE(hopper.runs_on(120));
}

// A script that gives its version as 12.8, and builds for 7.5 what it is asked to build for 7.0.
class WrappedNvcc : public testing::Test {
 protected:
  void SetUp() override {
    if (!cuda_compiler()) GTEST_SKIP() << "this test needs nvcc";
    const fs::path nvcc =
        desk.write("wrapper/bin/nvcc", fmt::format(R"(#!/bin/bash
[[ $1 == --version ]] && echo "Cuda compilation tools, release 12.8" && exit
[[ $* == *sm_70* ]] && old=-DIS_OLD
exec {} $old "${{@//_70/_75}}"
)",
                                                   cuda_compiler().path.string()));
    fs::permissions(nvcc, fs::perms::owner_all);
    desk.environment.insert({{"GPULAB_NVCC", nvcc},
                             {"GPULAB_TURNS", desk / ""},
                             {"LD_LIBRARY_PATH", install_prefix() / "tests/driver"},
                             {"FAKE_CUDA", "12080"},
                             {"FAKE_CAPABILITY", "70"}});
  }

  Desk desk;
};

TEST_F(WrappedNvcc, LinksAndBuildsForAnOlderGpuOrSaysWhyNot) {
  desk.write("tiled.cu", "#ifdef IS_OLD\n#error no tensor cores\n#endif\n" +
                             read_file(source_path("plugins/matmul/variants/naive.cu")));
  const Results results =
      desk.run("{lab: matmul, variants: [cublas, tensor], sources: tiled.cu, params: {size: 16}}");
  EXPECT_THAT(find_named(results.variants, "cublas")->flags, HasSubstr("code=sm_70"));
  EXPECT_THAT(results.measurements.at(1).reason, HasSubstr("needs compute capability 8.0"));
  EXPECT_THAT(results.measurements.at(2).reason,
              AllOf(HasSubstr("needs a newer GPU"), HasSubstr("no tensor cores")));
}

}  // namespace gpulab
