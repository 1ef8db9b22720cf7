#include <random>

#include "results/analysis.hpp"
#include "results/tables.hpp"
#include "support/support.hpp"

namespace gpulab {

TEST(Analysis, EachFunctionOfALabGetsAPartOfItsOwn) {
  const std::vector<Results> parts = split_by_function(example("scan-classic"));
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[1].measurements.size(), 5);
  EXPECT_EQ(parts[1].measurements[0].params.at("function"), "compact");
  EXPECT_EQ(split_by_function(example("vecadd-classic")).size(), 1);
}

TEST(Statistics, UnderSixSamplesThereIsNoInterval) {
  EXPECT_FALSE(summarize({1, 2, 3, 4, 5}).interval);
  const Figure six = summarize({6, 1, 5, 2, 4, 3});
  EXPECT_EQ(six.median, 3.5);
  EXPECT_EQ(six.interval->low, 1);
  EXPECT_EQ(six.interval->high, 6);
}

TEST(Statistics, TheIntervalHoldsTheMedianOfSkewedTimes) {
  std::mt19937 random(3);
  std::lognormal_distribution<double> time(0, 1);
  int held = 0;
  for (int round = 0; round < 1000; ++round) {
    std::vector<double> samples(6 + random() % 100);
    for (auto& sample : samples) sample = time(random);
    const Interval interval = *summarize(samples).interval;
    held += interval.low <= 1 && interval.high >= 1;
  }
  EXPECT_GE(held, 940);
}

TEST(Statistics, ARunsIntervalHoldsWhenWholeRunsDriftByAsMuchAsTheirSamples) {
  std::mt19937 random(4);
  std::lognormal_distribution<double> noise(0, 0.02);
  int held = 0, held_by_samples = 0;
  for (int run = 0; run < 1000; ++run) {
    std::vector<double> samples(30, noise(random));
    for (auto& sample : samples) sample *= noise(random);
    const auto holds = [](const Figure& figure) {
      return figure.interval->low <= 1 && figure.interval->high >= 1;
    };
    held += holds(summarize_run(samples, host_drift));
    held_by_samples += holds(summarize(samples));
  }
  EXPECT_GE(held, 900);
  EXPECT_LT(held_by_samples, 500);
}

TEST(Statistics, ALopsidedIntervalIsGivenByItsFarEnd) {
  EXPECT_EQ(time_text(summarize({0.9, 1, 1, 1, 1, 1.1})), "1.00 s ±10%");
  EXPECT_EQ(time_text(summarize({1, 1, 1, 1, 1, 40})), "1.00 s, up to 40.0 s");
}

TEST(Timeline, KindsKeepTheirWordsAndAnUnknownOneIsNoKernel) {
  const auto read = [](const char* word) {
    return Json{{"kind", word}, {"start_s", 0}, {"end_s", 1}}.get<Activity>();
  };
  for (const char* word : {"kernel", "h2d", "d2h", "d2d", "memset"})
    EXPECT_EQ(Json(read(word)).at("kind"), word);
  EXPECT_FALSE(ran_a_kernel({read("prefetch")}));
}

TEST(Timeline, OverlappingKernelsCountOnce) {
  using enum Activity::Kind;
  const BusyTimes times = busy_times({{.kind = kernel, .stream = 1, .start = 0, .end = 2},
                                      {.kind = kernel, .stream = 2, .start = 1, .end = 3},
                                      {.kind = d2h, .stream = 1, .start = 2, .end = 5}});
  EXPECT_EQ(times.kernel, 3);
  EXPECT_EQ(times.any, 5);
}

TEST(ResultsFile, SurvivesBeingWrittenAgain) {
  const std::string text = results_text(example("vecadd-classic"));
  EXPECT_EQ(results_text(parse_results(text, "a")), text);
}

TEST(ResultsFile, NamesWhyItCannotBeRead) {
  const std::string text = results_text(example("matmul-classic"));
  const auto cause = [](const std::string& bytes) {
    return error_of([&] { parse_results(bytes, "r.json"); });
  };
  for (std::size_t length = 1; length + 2 < text.size(); length += 97)
    EXPECT_THAT(cause(text.substr(0, length)), HasSubstr("r.json is truncated")) << length;
  EXPECT_THAT(cause(""), HasSubstr("empty"));
  EXPECT_THAT(cause("lab: vecadd"), HasSubstr("not JSON"));
  EXPECT_THAT(cause(R"({"name": 1})"), HasSubstr("not a gpulab results file"));
  EXPECT_THAT(cause(R"({"format": 2})"), HasSubstr("newer gpulab"));
  EXPECT_THAT(cause(R"({"format": 1, "lab": "x", "measurements": [{"variant": 3}]})"),
              HasSubstr("measurement 1"));
}

TEST(Speedups, NeedARightBaselineOnTheSameMachine) {
  Results results = example("vecadd-classic");
  Measurement& cuda = *std::ranges::find(results.measurements, "cuda", &Measurement::variant);
  EXPECT_DOUBLE_EQ(Speedups(results).of(cuda, Metric::total)->value,
                   results.measurements[0].total->median / cuda.total->median);
  EXPECT_FALSE(Speedups(results).of(results.measurements[1], Metric::kernel))
      << "a CPU variant has no kernel time";
  results.machines.emplace_back();
  cuda.machine = 1;
  EXPECT_FALSE(Speedups(results).of(cuda, Metric::total));
  cuda.machine = 0;
  results.measurements[0].suspect = "too fast";
  EXPECT_FALSE(Speedups(results).of(cuda, Metric::total));
}

TEST(Tables, UsersTextStaysText) {
  Results results = example("vecadd-classic");
  results.title = "=SUM(A1) <b>向量</b> & 5%";
  EXPECT_THAT(render(data_table({results}), TableFormat::csv),
              HasSubstr(",'=SUM(A1) <b>向量</b> & 5%,"));
  EXPECT_THAT(render(summary_table(results), TableFormat::html),
              HasSubstr("&lt;b&gt;向量&lt;/b&gt; &amp; 5%"));
  EXPECT_THAT(render(summary_table(results), TableFormat::latex),
              HasSubstr(R"(\textless{}b\textgreater{}向量\textless{}/b\textgreater{} \& 5\%)"));
  EXPECT_THAT(render(summary_table(results), TableFormat::markdown),
              HasSubstr(R"(\<b\>向量\</b\> \& 5%)"));
}

TEST(Compare, SaysFasterSlowerOrNoClearChange) {
  const Results before = example("vecadd-classic");
  Results after = before;
  after.measurements[0].total = summarize(std::vector(6, before.measurements[0].total->median / 2));
  after.measurements[1].total = summarize(std::vector(6, before.measurements[1].total->median * 2));
  const Table table = comparison_table(before, after);
  EXPECT_EQ(table.rows[0].back().text, "faster");
  EXPECT_EQ(table.rows[1].back().text, "slower");
  EXPECT_EQ(table.rows[2].back().text, "no clear change");
}

}  // namespace gpulab
