#include "base/control_group.hpp"

#include <cmath>

#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(ControlGroups, TheTightestLimitOfVersion1Counts) {
  const Desk desk;
  desk.write("self", "5:cpu,cpuacct:/slurm/job\n4:memory:/slurm/job\n1:name=systemd:/\n");
  desk.write("cpu/slurm/job/cpu.cfs_quota_us", "-1");
  desk.write("cpu/slurm/cpu.cfs_quota_us", "150000");
  desk.write("cpu/slurm/cpu.cfs_period_us", "100000");
  desk.write("memory/memory.limit_in_bytes", "9223372036854771712");
  desk.write("memory/slurm/job/memory.limit_in_bytes", "1000");
  desk.write("memory/slurm/job/memory.stat", "total_cache 500\ntotal_rss 100\n");
  const GroupLimits limits = group_limits(desk / "self", desk / "");
  EXPECT_EQ(limits.cores, 1.5);
  EXPECT_EQ(limits.free_bytes, 900);
}

TEST(ControlGroups, Version2HasItsOwnFiles) {
  const Desk desk;
  desk.write("self", "0::/job\n");
  desk.write("job/cpu.max", "max 100000");
  desk.write("job/memory.max", "max");
  EXPECT_TRUE(std::isinf(group_limits(desk / "self", desk / "").cores));
  desk.write("job/cpu.max", "200000 100000");
  desk.write("job/memory.max", "1000");
  desk.write("job/memory.stat", "anon 200\nfile 500\nshmem 50\n");
  const GroupLimits limits = group_limits(desk / "self", desk / "");
  EXPECT_EQ(limits.cores, 2);
  EXPECT_EQ(limits.free_bytes, 750);
}

}  // namespace
}  // namespace gpulab
