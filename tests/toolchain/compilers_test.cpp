#include "toolchain/compilers.hpp"
#include "support/support.hpp"

namespace gpulab {

TEST(Toolchain, TellsApartTheWaysThatAMachineIsSetUpWrongly) {
  EXPECT_THAT(
      explain_broken_toolchain(
          "error: #error -- unsupported GNU version! gcc versions later than 13 are not supported!")
          .fix,
      HasSubstr("g++-13"));
  EXPECT_THAT(
      explain_broken_toolchain("nvcc fatal : Unsupported gpu architecture 'compute_61'").fix,
      HasSubstr("too old"));
  EXPECT_THAT(explain_broken_toolchain(
                  "lto-wrapper: fatal error: could not find accel/nvptx-none/mkoffload")
                  .fix,
              HasSubstr("offload-nvptx"));
  Machine machine{.driver_cuda = 12040, .gpus = {{"GTX 1080", 61}}};
  EXPECT_THAT(cuda_mismatch(13, machine).reason, HasSubstr("driver is too old"));
  EXPECT_FALSE(cuda_mismatch(12, machine));
  machine.driver_cuda = 13000;
  EXPECT_THAT(cuda_mismatch(13, machine).reason, HasSubstr("GTX 1080 is too old"));
}

}  // namespace gpulab
