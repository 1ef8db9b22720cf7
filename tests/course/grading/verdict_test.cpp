#include "course/grading/judging/verdict.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

TaskReport report_with(std::vector<CaseOutcome> cases) {
  return {.task = "cuda",
          .file = "cuda.cu",
          .status = Judgement::failed,
          .findings = {{.message = "secret", .hidden = true}},
          .cases = std::move(cases)};
}

TEST(Verdict, OfAHiddenCaseTellsOnlyItsGroup) {
  TaskReport report =
      report_with({{.test = {}, .group = "odd", .hidden = true, .status = Judgement::failed}});
  drop_hidden(report);
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_EQ(report.findings[0].kind, Kind::hidden_case);
  EXPECT_THAT(report.findings[0].message, HasSubstr("odd"));
}

TEST(Verdict, JudgesAGroupOnlyIfACaseFailedOrAllPassed) {
  using enum Judgement;
  std::vector<CaseOutcome> cases;
  for (const auto& [group, status] : {std::pair{"open", passed},
                                      {"open", skipped},
                                      {"wrong", skipped},
                                      {"wrong", failed},
                                      {"right", passed}})
    cases.push_back({.test = {}, .group = group, .status = status});
  EXPECT_THAT(verdict_of({}, report_with(cases)).groups,
              ElementsAre(testing::Pair("right", true), testing::Pair("wrong", false)));
}

}  // namespace
}  // namespace gpulab
