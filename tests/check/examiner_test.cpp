#include "check/check.hpp"
#include "plugin/catalog.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

// The groups of cases that fail, for a vecadd whose sums are right and which races where told to.
Strings groups_failed_by_a_race(const std::string& condition) {
  const Desk desk;
  desk.write("cuda.cu", "#define RACES " + condition + R"(
__global__ void add(const double* x, const double* y, double* z, int n) {
  __shared__ volatile int last;
  if (RACES) last = threadIdx.x;
  const int i = blockIdx.x * 64 + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double* d;
  cudaMalloc(&d, 24 * n);
  cudaMemcpy(d, x, 8 * n, cudaMemcpyHostToDevice);
  cudaMemcpy(d + n, y, 8 * n, cudaMemcpyHostToDevice);
  add<<<(n + 63) / 64, 64>>>(d, d + n, d + 2 * n, n);
  cudaMemcpy(z, d + 2 * n, 8 * n, cudaMemcpyDeviceToHost);
  cudaFree(d);
})");
  const LabPointer lab = Catalog(ignore_warning).find("vecadd");
  const std::vector<Task> tasks = read_lab_file(lab).tasks;
  const Task& task = *find_named(tasks, "cuda");
  const CheckOptions options{.on = Processor::emulator, .grading = true, .cache = desk / "cache"};
  const TaskReport report = check_file({lab, task, desk / "cuda.cu", {}, options});
  EXPECT_EQ(report.findings.at(0).kind, Kind::shared_race);
  Strings groups;
  for (const CaseOutcome& outcome : report.cases) {
    EXPECT_NE(outcome.status, Judgement::skipped) << outcome.test;
    if (outcome.status == Judgement::failed) add_once(groups, outcome.group);
  }
  return groups;
}

TEST(Examiner, AfterAFaultStillJudgesEachGroupByItsOwnCases) {
  EXPECT_THAT(groups_failed_by_a_race("n == 1"), ElementsAre("tiny"));
  EXPECT_THAT(groups_failed_by_a_race("n == 1 || n == 4096"), ElementsAre("tiny", "blocks"));
  EXPECT_THAT(groups_failed_by_a_race("n == 1 || n > 200000"), ElementsAre("tiny", "large"));
}

}  // namespace
}  // namespace gpulab
