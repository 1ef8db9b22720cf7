#include "profile/collect/nsight.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

// The pages are from an H100, with only the columns that are read.
TEST(Nsight, GivesEachInstructionToItsInnermostLine) {
  const HardwareCounts hardware =
      read_nsight_pages(read_file(source_path("tests/data/profile/nsight_raw.csv")),
                        read_file(source_path("tests/data/profile/nsight_source.csv")),
                        [](const fs::path& path) { return path.filename().string(); });
  const HardwareKernel& kernel = hardware.kernels.at("strided");
  const auto at_line = [&](int line) {
    return std::ranges::find(kernel.counted.lines, CodePlace{"tiny.cu", line}, &LineProfile::place)
        ->counts;
  };
  EXPECT_EQ(kernel.threads, 32);
  EXPECT_EQ(kernel.resources.registers, 16);
  EXPECT_EQ(kernel.limit, std::nullopt);
  EXPECT_EQ(kernel.counted.counts[Counter::flops], 32);
  EXPECT_EQ(at_line(1)[Counter::flops], 32);
  EXPECT_EQ(at_line(3)[Counter::load_sectors], 32);
  EXPECT_EQ(at_line(3)[Counter::load_sectors_ideal], 4);
  EXPECT_EQ(at_line(3)[Counter::store_sectors], 4);
}

TEST(Nsight, GivesTheFixWhereCountersAreNotPermitted) {
  const Desk desk;
  fs::permissions(desk.write("ncu", "#!/bin/sh\n"), fs::perms::owner_all);
  const std::string path = environment("PATH").value_or("");
  setenv("PATH", (desk / "").c_str(), 1);
  const auto refuse = [](const Strings& launcher) {
    write_file(*std::next(std::ranges::find(launcher, "--log-file")),
               "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission\n");
  };
  const HardwareCounts hardware = count_on_hardware(refuse, {});
  setenv("PATH", path.c_str(), 1);
  EXPECT_THAT(hardware.obstacle.text(), HasSubstr("NVreg_RestrictProfilingToAdminUsers=0"));
}

}  // namespace
}  // namespace gpulab
