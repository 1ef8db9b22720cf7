#include "runner/stopping.hpp"

#include "support/support.hpp"

namespace gpulab {

TEST(Stopping, SpendsNoBudgetOnAPrecisionThatIsOutOfReach) {
  const Timing timing{.precision = 0.02, .max_seconds = 6};
  const auto within = [](double spread) {
    return std::vector<double>{1 - spread, 1, 1, 1, 1, 1 + spread};
  };
  EXPECT_EQ(stop_reason(within(0.01), 0.2, timing), StopReason::precision);
  EXPECT_EQ(stop_reason(within(0.2), 1.9, timing), StopReason::none);
  EXPECT_EQ(stop_reason(within(0.2), 2.1, timing), StopReason::budget);
  EXPECT_EQ(stop_reason(within(0.04), 2.1, timing), StopReason::none);
  EXPECT_EQ(stop_reason(within(0.025), 6, timing), StopReason::budget);
}

TEST(Stopping, GoesOnForAnIntervalWhileThereIsBudget) {
  EXPECT_EQ(stop_reason({1, 2, 1, 3, 1}, 5.9, {.max_seconds = 6}), StopReason::none);
}

TEST(Stopping, ASlowVariantGetsTheLeastNumberOfSamplesPastItsBudget) {
  const Results results = Desk().run(
      "{lab: faulty, variants: cpu, params: {fault: slow}, timing: {max_seconds: 0.001, "
      "min_samples: 6}}");
  EXPECT_TRUE(results.measurements.at(0).total.value().interval);
}

}  // namespace gpulab
