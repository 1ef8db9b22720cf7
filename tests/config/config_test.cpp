#include <random>

#include "base/units.hpp"
#include "config/numbers.hpp"
#include "config/plan.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

Plan plan_from(const std::string& text, const Strings& settings = {}) {
  return make_plan(parse_yaml({"sweep.yaml", text}), {}, settings, ignore_warning);
}

std::string refusal_of(const std::string& text) {
  return error_of([&] { plan_from(text); });
}

std::string utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

}  // namespace

TEST(Config, PointsAtTheMistakeAndOffersTheChoices) {
  EXPECT_EQ(refusal_of("lab: vecadd\ntitle: x\nparams:\n  size: 5\n"),
            "sweep.yaml:4:3: vecadd has no parameter \"size\". It has: n, block.");
  EXPECT_THAT(refusal_of("lab: vecad\n"),
              AllOf(HasSubstr("sweep.yaml:1:6: "), HasSubstr("vecadd")));
  EXPECT_THAT(refusal_of("lab: vecadd\nvariant: [serial]\n"),
              AllOf(HasSubstr(":2:1: "), HasSubstr("variants")));
  EXPECT_THAT(refusal_of("lab: vecadd\nvariants: [serial, gpu]\n"),
              AllOf(HasSubstr(":2:20: "), HasSubstr("streams")));
  EXPECT_THAT(refusal_of("lab: vecadd\nparams: {block: 2000}\n"),
              AllOf(HasSubstr(":2:17: "), HasSubstr("from 1 to 1024")));
}

TEST(Config, SweepsThreadsAndKnobsOnlyWhereTheyMatter) {
  const Plan plan = plan_from(
      "lab: vecadd\nvariants: [serial, openmp, cuda]\nparams: {n: [1, 2], block: [32, 64, "
      "128]}\nthreads: [1, 2]\n");
  std::vector<int> jobs(3);
  for (const auto& job : plan.jobs) ++jobs.at(job.entry);
  EXPECT_THAT(jobs, ElementsAre(2, 4, 6));
}

TEST(Config, TheCommandLineWins) {
  EXPECT_EQ(plan_from("lab: vecadd\nvariants: serial\npoints: [{n: 5}, {n: 6}]\n", {"n=1e3"})
                .jobs.at(0)
                .params["n"],
            1000);
}

TEST(Config, ReadsTheSameHoweverItWasSavedOrTyped) {
  const std::string clean = "lab: vecadd\nvariants: [serial]\nparams:\n  n: [1000000]\n";
  for (const std::string& text :
       {"\uFEFF" + clean, replace_all(clean, "\n", "\r\n"), utf16(clean),
        replace_all(clean, ": ", ":\t"),
        std::string("Lab: VecAdd\nVARIANTS: Serial\nParams:\n  N: 1e6\n"),
        replace_all(clean, "[1000000]", "1,000,000"), replace_all(clean, "1000000", "1M"),
        replace_all(clean, "1000000", "10^6"), replace_all(clean, "1000000", "1_000_000")}) {
    EXPECT_EQ(plan_from(text).config, plan_from(clean).config) << text;
  }
}

TEST(Config, NamesTheCauseOfWhatIsAmbiguous) {
  for (const auto& [text, cause] : {std::pair{"params:\n  n: [1,000]", "one number or several"},
                                    {"params:\n  n: [1,500]", "one number or several"},
                                    {"params: {n: 1,000}", "comma"},
                                    {"params:\n\tn: 5", "tab"},
                                    {"params：\n  n: 5", "full-width"},
                                    {"params:\n  n: [1，2]", "full-width"},
                                    {"seed: 1\rtimeout: 2", "CR alone"},
                                    {"```yaml\nseed: 1", "Markdown fence"},
                                    {"seed:\u00a01\ntimeout: 2", "no-break space"},
                                    {"baseline: ｓｅｒｉａｌ", "full-width"},
                                    {"seed: 1\nseed: 2", "twice"},
                                    {"seed: 1\nSeed: 2", "twice"},
                                    {"params:\n  n: 1.000", "two ways"},
                                    {"params:\n  n: 1.5", "whole"},
                                    {"timing: {precision: 2}", "2%"}}) {
    EXPECT_THAT(refusal_of(std::string("lab: vecadd\n") + text + '\n'), HasSubstr(cause)) << text;
  }
}

TEST(Config, IsRefusedPastItsLimits) {
  std::string aliases = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int level = 1; level < 12; ++level)
    aliases += fmt::format("a{0}: &a{0} [{1}]\n", level,
                           join(Strings(10, fmt::format("*a{}", level - 1))));
  for (const std::string& text :
       {aliases, "lab: " + std::string(5000, '['), std::string(300'000, '#'),
        std::string("lab: vecadd\nparams:\n  n: {from: 1, to: 1e12, step: 1}\n"),
        std::string("lab: matmul\nparams:\n  m: &all {from: 1, to: 1000, step: 1}\n  n: *all\n  k: "
                    "*all\n")}) {
    EXPECT_THAT(refusal_of(text), HasSubstr("limit")) << text.substr(0, 60);
  }
}

TEST(Config, EveryShippedOneIsValid) {
  for (const auto& file : list_folder(source_path("configs")))
    EXPECT_FALSE(read_plan(file, {}, {}).jobs.empty()) << file;
}

TEST(Numbers, EveryIntegerSurvivesTheWaysToWriteIt) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 500; ++round) {
    const auto value = static_cast<std::int64_t>(random() >> (2 + random() % 60));
    const std::string grouped = format_count(value);
    for (const auto& text :
         {std::to_string(value), replace_all(grouped, ",", "_"), replace_all(grouped, ",", " ")})
      EXPECT_EQ(parse_integer(text), value);
  }
}

TEST(Numbers, AnyTextGivesAFiniteNumberOrAnError) {
  std::mt19937 random(2);
  const std::string_view alphabet = "0019.,eE^*-+_ kMGi%'s\xef";
  for (int round = 0; round < 20'000; ++round) {
    std::string text(random() % 9, ' ');
    for (char& c : text) c = alphabet[random() % alphabet.size()];
    error_of([&] { EXPECT_TRUE(std::isfinite(parse_real(text))) << text; });
    error_of([&] {
      const auto whole = static_cast<double>(parse_integer(text));
      EXPECT_DOUBLE_EQ(whole, parse_real(text)) << text;
    });
  }
}

}  // namespace gpulab
