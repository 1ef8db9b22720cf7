#include "results/advice.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

Strings advice_kinds(const Results& results, const std::string& variant) {
  Strings kinds;
  for (const auto& advice : advice_for(
           results, *std::ranges::find(results.measurements, variant, &Measurement::variant)))
    kinds.push_back(advice.kind);
  return kinds;
}

TEST(Advice, FollowsTheRecordedTraces) {
  const Results results = example("vecadd-classic");
  EXPECT_THAT(advice_kinds(results, "cuda"), ElementsAre("pageable-copies"));
  EXPECT_THAT(advice_kinds(results, "pinned"), testing::Contains("no-overlap"));
  EXPECT_THAT(advice_kinds(results, "streams"), Not(testing::Contains("no-overlap")));
  EXPECT_THAT(advice_kinds(results, "vectorized"), ElementsAre());
  EXPECT_THAT(advice_kinds(example("matmul-classic"), "naive"), ElementsAre("far-from-peak"));
}

TEST(Advice, OneGangExplainsTheDistanceFromThePeak) {
  Results results = example("julia-classic");
  for (auto& m : results.measurements) {
    for (auto& activity : m.timeline) activity.grid = {1, 1, 1};
  }
  EXPECT_THAT(advice_kinds(results, "acc"),
              AllOf(testing::Contains("one-gang"), Not(testing::Contains("far-from-peak"))));
}

}  // namespace
}  // namespace gpulab
