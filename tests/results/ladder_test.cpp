#include "results/ladder.hpp"

#include "results/tables.hpp"
#include "runner/held_back.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

// A machine whose CPU does 10 GB/s and 100 GFLOP/s, and whose GPU does 1000 of each, and 9000
// GFLOP/s on its tensor cores.
class Rungs : public testing::Test {
 protected:
  Measurement& add(const VariantRecord& variant, double total, std::optional<int> threads = {}) {
    if (!find_named(results.variants, variant.name)) results.variants.push_back(variant);
    return results.measurements.emplace_back(
        Measurement{.variant = variant.name,
                    .threads = threads,
                    .status = Status::ok,
                    .ran_on = variant.backend == "cuda" ? "gpu" : "cpu",
                    .work = {.flops = 1e9, .bytes = 1e6},
                    .total = summarize(std::vector(6, total))});
  }
  void add_kernel(VariantRecord variant, double total, double kernel) {
    variant.backend = "cuda";
    add(variant, total).kernel = summarize({kernel});
  }
  std::string cell(std::size_t row, const std::string& column) const {
    const Table table = summary_table(results);
    const auto found = std::ranges::find(table.columns, column);
    if (found == table.columns.end()) return "";
    return table.rows.at(row).at(static_cast<std::size_t>(found - table.columns.begin())).text;
  }
  std::string notes() const { return join(summary_table(results).notes, "\n"); }

  Results results{.baseline = "serial",
                  .machines = {{.cache_bytes = 3e7,
                                .cpu_peak = {1e10, 1e11, 1e11},
                                .gpu_peak = {1e12, 1e12, 1e12, 9e12}}}};
};

TEST_F(Rungs, GainOverTheOneBelowAtTheSameThreads) {
  add({.name = "serial"}, 12);
  for (const int threads : {1, 4}) {
    add({.name = "openmp", .below = "serial"}, 12.0 / threads, threads);
    add({.name = "simd", .below = "openmp"}, 6.0 / threads, threads);
  }
  EXPECT_EQ(cell(0, "gain"), "");
  EXPECT_EQ(cell(2, "gain"), "2.00×");
  EXPECT_EQ(cell(3, "gain"), "4.00×");
  EXPECT_EQ(cell(4, "gain"), "2.00×");
  EXPECT_EQ(cell(4, "over"), "openmp");
}

TEST_F(Rungs, WithDeviceBuffersGainInKernelTime) {
  add_kernel({.name = "cuda", .buffers = "host"}, 8, 2);
  add_kernel({.name = "pinned", .buffers = "pinned", .below = "cuda"}, 4, 2);
  add_kernel({.name = "wide", .buffers = "device", .below = "cuda"}, 3, 1.6);
  EXPECT_EQ(cell(1, "gain"), "2.00×");
  EXPECT_EQ(cell(2, "gain"), "1.25×");
  results = parse_results(results_text(results), "stored");
  EXPECT_EQ(cell(2, "gain"), "1.25×");
}

TEST_F(Rungs, GainNothingOverATimeThatDoesNotCountOrIsOfAnotherMachine) {
  add({.name = "serial"}, 2).suspect = "too quick";
  add({.name = "next", .below = "serial"}, 1);
  EXPECT_EQ(cell(1, "gain"), "");
  results.machines.push_back(results.machines[0]);
  results.measurements[0].suspect.clear();
  results.measurements[0].machine = 1;
  EXPECT_EQ(cell(1, "gain"), "");
}

TEST_F(Rungs, ASpeedupPastTheThreadsIsNotPutDownToThem) {
  add({.name = "serial"}, 16);
  add({.name = "honest"}, 4, 4);
  add_kernel({.name = "gpu"}, 0.1, 0.1);
  EXPECT_THAT(notes(), Not(HasSubstr("something else changed")));
  add({.name = "swapped"}, 1, 4);
  EXPECT_THAT(notes(), HasSubstr("The speedup of swapped over serial is more than the number"));
}

TEST_F(Rungs, OnTensorCoresAreHeldToTheirPeak) {
  add_kernel({.name = "declared", .tensor_products = 3}, 1, 1e9 / 1.5e12);
  add_kernel({.name = "undeclared"}, 1, 1e9 / 1.5e12);
  EXPECT_EQ(cell(0, "of peak"), "50%");
  EXPECT_EQ(cell(1, "of peak"), "above");
  results.machines[0].gpu_peak.tensor_flops = 0;
  EXPECT_EQ(cell(0, "of peak"), "");
}

TEST_F(Rungs, AreInCacheOnlyIfTheyFitAndBeatTheMemory) {
  for (const auto& [bytes, rate] : {std::pair{1e7, 2e10}, {2.68e8, 2e10}, {1e7, 5e9}})
    add({.name = fmt::format("{} {}", bytes, rate)}, bytes / rate).work = {.bytes = bytes};
  EXPECT_EQ(cell(0, "of peak"), "in cache");
  EXPECT_EQ(cell(1, "of peak"), "above");
  EXPECT_EQ(cell(2, "of peak"), "50%");
  results.machines[0].cpu_peak.was_busy = true;
  EXPECT_EQ(cell(0, "of peak"), "");
  EXPECT_THAT(notes(), HasSubstr("when its peaks were measured"));
}

TEST(HeldBack, AYardstickSaysByWhichSetting) {
  if (!__builtin_cpu_supports("avx2")) GTEST_SKIP() << "this test needs AVX2";
  Desk desk;
  const std::string config =
      "{lab: matmul, variants: [serial, openblas], params: {size: 8}, timing: {max_seconds: 0.01}}";
  desk.environment["OPENBLAS_CORETYPE"] = "Nehalem";
  const Results results = desk.run(config);
  EXPECT_EQ(results.measurements.at(0).held_back, "");
  EXPECT_THAT(join(summary_table(results).notes),
              AllOf(HasSubstr("held back openblas"), HasSubstr("OPENBLAS_CORETYPE=Nehalem")));
  EXPECT_THAT(join(comparison_table(results, results).notes), HasSubstr("openblas was held back"));
  desk.environment["OPENBLAS_CORETYPE"] =
      __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "HASWELL";
  EXPECT_EQ(desk.run(config).measurements.at(1).held_back, "");
}

TEST(HeldBack, SoDoThreadsThatGetTooFewCores) {
  const auto with = [](const char* name, const char* value) {
    setenv(name, value, 1);
    const std::string setting = what_holds_back({.backend = Backend::openmp}, 4);
    unsetenv(name);
    return setting.starts_with(name);
  };
  EXPECT_TRUE(with("OMP_THREAD_LIMIT", "3"));
  EXPECT_FALSE(with("OMP_THREAD_LIMIT", "4"));
  EXPECT_TRUE(with("OMP_DYNAMIC", "TRUE"));
  EXPECT_TRUE(with("OMP_PROC_BIND", "master"));
  EXPECT_FALSE(with("OMP_PROC_BIND", "spread"));
  EXPECT_TRUE(with("GOMP_CPU_AFFINITY", "0 2-3"));
  EXPECT_FALSE(with("GOMP_CPU_AFFINITY", "0-3"));
}

}  // namespace
}  // namespace gpulab
