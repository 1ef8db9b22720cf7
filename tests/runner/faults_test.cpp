#include <sched.h>

#include <deque>
#include "support/support.hpp"

namespace gpulab {
namespace {

struct Fault {
  const char* name;
  Status status;
  const char* reason;
};

class FaultyVariant : public testing::TestWithParam<Fault> {};

}  // namespace

TEST_P(FaultyVariant, IsRecordedWithNoTimeAndTheRunGoesOn) {
  const Fault fault = GetParam();
  const Results results =
      Desk().run(fmt::format("lab: faulty\nvariants: cpu\nparams: {{fault: [{}, none]}}\ntimeout: "
                             "{}\ntiming: {{max_seconds: 2, precision: 20%}}\n",
                             fault.name, fault.status == Status::timeout ? 1 : 60),
                 1);
  ASSERT_EQ(results.measurements.size(), 2);
  EXPECT_EQ(results.measurements[0].status, fault.status);
  EXPECT_THAT(results.measurements[0].reason, HasSubstr(fault.reason));
  EXPECT_FALSE(results.measurements[0].total);
  EXPECT_EQ(results.measurements[1].status, Status::ok);
}

INSTANTIATE_TEST_SUITE_P(
    Runner, FaultyVariant,
    testing::Values(Fault{"crash", Status::crashed, "segmentation fault), at cpu.cpp:"},
                    Fault{"hang", Status::timeout, "time limit of 1 s"},
                    Fault{"wrong", Status::wrong, "y[500] is "},
                    Fault{"unwritten", Status::wrong, "y[999] was never written"},
                    Fault{"exit", Status::crashed, "exit(0)"},
                    Fault{"throw", Status::crashed, "aborted"},
                    Fault{"stack", Status::crashed, "stack overflow"},
                    Fault{"thread-stack", Status::crashed, "stack overflow"},
                    Fault{"remember", Status::wrong, "right at first"},
                    Fault{"mend", Status::wrong, "reuses its earlier answer"},
                    Fault{"mend-quickly", Status::wrong, "reuses its earlier answer"},
                    Fault{"input", Status::wrong, "changed the input x[7]"},
                    Fault{"overrun", Status::wrong, "past the end of y"},
                    Fault{"forge", Status::wrong, "clock"},
                    Fault{"garbage", Status::crashed, "connection"}),
    [](const auto& each) { return replace_all(each.param.name, "-", "_"); });

TEST(Runner, WhatAVariantPrintsIsCappedAndNeverParsed) {
  const Measurement m =
      Desk()
          .run("lab: faulty\nvariants: cpu\nparams: {fault: chatter}\ntiming: {max_seconds: 0.1}\n")
          .measurements.at(0);
  EXPECT_EQ(m.status, Status::ok);
  EXPECT_THAT(m.output, HasSubstr("more not shown"));
  EXPECT_LT(m.output.size(), 5000);
  EXPECT_EQ(m.notes["answer"], "42");
}

TEST(Runner, AVariantThatCannotBeBuiltHereIsSkippedWithTheFix) {
  const Measurement m = Desk().run("lab: faulty\nvariants: unbuilt\n").measurements.at(0);
  EXPECT_EQ(m.status, Status::skipped);
  EXPECT_THAT(m.reason, AllOf(HasSubstr("nosuchlibrary is not installed"), HasSubstr("Install")));
}

TEST(Runner, ASizeThatDoesNotFitIsSkippedWithTheFigures) {
  const Results results = Desk().run("lab: vecadd\nvariants: serial\nparams: {n: [1e13, 10]}\n");
  EXPECT_THAT(results.measurements.at(0).reason, HasSubstr("it needs 240 TB of host memory"));
  EXPECT_EQ(results.measurements.at(1).status, Status::ok);
}

TEST(Runner, ABusyCpuIsNamedWithItsTimes) {
  const Desk desk;
  std::deque<Child> others;
  const std::string core = std::to_string(sched_getcpu());
  Command run = desk.command({"run", "faulty", "--set", "variants=cpu", "--set",
                              "timing.max_seconds=0.1", "-o", "results.json"});
  run.arguments.insert(run.arguments.begin(), {"taskset", "-c", core});
  ASSERT_TRUE(run_command(run).ok());  // the peaks, which would take long on a busy core
  for (int count = 0; count < 3; ++count)
    others.emplace_back(Command{{"taskset", "-c", core, "sh", "-c", "while :; do :; done"}});
  EXPECT_THAT(run_command(run).output, HasSubstr("Other programs are using the CPU"));
  others.clear();
  EXPECT_THAT(desk.gpulab({"show", "results.json"}).out, HasSubstr("other programs took"));
}

TEST(Runner, WithNoGpuNoGpuVariantHasATime) {
  Desk desk;
  desk.environment["CUDA_VISIBLE_DEVICES"] = "-1";
  for (const auto& m : desk.run("lab: julia\nparams: {n: 16}\n").measurements) {
    const bool for_gpu = m.variant.starts_with("acc") || m.variant == "cuda";
    EXPECT_EQ(m.status, for_gpu ? Status::skipped : Status::ok) << m.variant;
    EXPECT_EQ(m.reason.empty(), !for_gpu);
  }
}

}  // namespace gpulab
