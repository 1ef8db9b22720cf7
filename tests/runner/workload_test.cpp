#include "runner/workload.hpp"

#include <gpulab/internal/poison.hpp>

#include "plugin/catalog.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(Poison, IsNotSeenInAByteThatOnlyEqualsIt) {
  Problem problem(Catalog(ignore_warning).find("histogram"), {{"n", 16}}, {});
  Arena arena;
  Workload workload(problem, arena);
  std::fill_n(reinterpret_cast<std::uint32_t*>(workload.data(0)), 4, gpulab_detail::poison);
  for (const int written : {4, 6, 7}) workload.data(0)[written] = std::byte{0};
  EXPECT_FALSE(workload.is_poison(0, 5));
  EXPECT_TRUE(workload.is_poison(0, 3));
  EXPECT_TRUE(workload.is_poison(0, 8));
}

TEST(GuardZones, TellTheNearestAndFarthestStrayWrite) {
  Problem problem(Catalog(ignore_warning).find("vecadd"), {{"n", 3}}, {});
  Arena arena;
  Workload workload(problem, arena);
  workload.refill(1);
  EXPECT_FALSE(workload.stray_writes(2));
  workload.data(2)[-1] = workload.data(2)[-17] = std::byte{0};
  EXPECT_THAT(workload.stray_writes(2).value(), testing::Pair(-1, -3));
  workload.data(2)[24] = workload.data(2)[8007] = std::byte{0};
  EXPECT_THAT(workload.stray_writes(2).value(), testing::Pair(3, 1000));
}

}  // namespace
}  // namespace gpulab
