#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(Install, CanBeMovedAndNeedsNeitherTheSourceNorTheBuild) {
  Desk desk;
  ASSERT_TRUE(
      run_command({{"cmake", "--install", install_prefix(), "--prefix", desk / "first"}}).ok());
  fs::rename(desk / "first", desk / "moved");
  desk.write("work/script.sh", R"(
    PATH=$PWD/../moved/bin:$PATH
    gpulab start vecadd .
    cp ../moved/lib/gpulab/vecadd/variants/cuda.cu .
    gpulab check cuda.cu
    gpulab run matmul --set size=40
    if [ -e ../moved/bin/gpulab-gui ]; then gpulab report --template zh -o report.pdf; fi
    gpulab new saxpy
    gpulab run saxpy --set n=100 --set variants=serial)");
  const Finished done = run_command({{"bwrap", "--dev-bind", "/", "/", "--tmpfs", install_prefix(),
                                      "--tmpfs", source_path(""), "sh", "-ex", "script.sh"},
                                     desk / "work",
                                     {{"GPULAB_CACHE", desk / "cache"},
                                      {"GPULAB_NVCC", "none"},
                                      {"CUDA_VISIBLE_DEVICES", "-1"}}});
  EXPECT_TRUE(done.ok()) << done.output;
}

TEST(Completion, OffersCommandsFlagsChoicesAndLabs) {
  const Desk desk;
  const auto offered = [&](const std::string& words) {
    const std::string script =
        R"(PATH=$1:$PATH; . "$0"; COMP_WORDS=(gpulab $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gpulab; echo "${COMPREPLY[@]}")";
    return trim(run_command({{"bash", "-c", script, source_path("packaging/completion.bash"),
                              install_prefix() / "bin", words},
                             desk / ""})
                    .output);
  };
  EXPECT_EQ(offered("s"), "start show submit serve");
  EXPECT_EQ(offered("check --wa"), "--watch");
  EXPECT_EQ(offered("check --on e"), "emulator");
  EXPECT_EQ(offered("start ve"), "vecadd");
}

}  // namespace
}  // namespace gpulab
