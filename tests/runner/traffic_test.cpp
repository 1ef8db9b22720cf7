#include "runner/traffic.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

Plan plan_of_text(const std::string& config) {
  const Desk desk;
  return read_plan(desk.write("c.yaml", config), {}, ignore_warning);
}

Json counted_part(const std::string& lab, const std::string& params) {
  const Plan plan = plan_of_text(fmt::format("{{lab: {}, params: {{{}}}}}", lab, params));
  return part_to_count(plan, plan.jobs.at(0));
}

}  // namespace

TEST(Traffic, ALargeProblemIsShortenedOnlyWhereItsWorkIsInProportion) {
  const std::int64_t n = counted_part("vecadd", "n: 200000001").at("n");
  EXPECT_LE(24 * n, 64 << 20);
  EXPECT_EQ(n % 256, 200'000'001 % 256);
  EXPECT_EQ(counted_part("vecadd", "n: 100000").at("n"), 100'000);
  EXPECT_EQ(counted_part("matmul", "size: 4096").at("size"), 4096);
  const Json blur = counted_part("blur", "height: 8192, width: 8192, radius: 8");
  EXPECT_LT(blur.at("height"), 8192);
  EXPECT_EQ(blur.at("width"), 8192);
  EXPECT_EQ(blur.at("radius"), 8);
}

TEST(Traffic, IsCountedForTheWholeOfTheLargestProblemAlone) {
  const Plan plan =
      plan_of_text("{lab: vecadd, variants: [serial, vectorized], params: {n: [1000, 2e8]}}");
  std::vector<const Job*> jobs;
  jobs.reserve(plan.jobs.size());
  for (const Job& job : plan.jobs) jobs.push_back(&job);
  const auto traffic = count_traffic(plan, jobs, {}, {});
  ASSERT_EQ(traffic.size(), 1);
  EXPECT_NEAR(traffic.at(jobs.back()), 24 * 2e8, 1e6);
}

}  // namespace gpulab
