// Small programs with OpenACC, OpenMP or threads. A right one prints "ok". A wrong one starts with
// the kind of its first finding, and with words that the finding must have.
#include <random>

#include "support/emulated_program.hpp"

namespace gpulab {
namespace {

class WithDirectives : public testing::TestWithParam<std::string> {};

TEST_P(WithDirectives, GetsItsFindingAndNoOther) {
  const fs::path name = GetParam();
  const std::string text = read_file(source_path("tests/data/directives") / name);
  const Desk desk;
  const auto run =
      EmulatedProgram(desk, "program" + name.extension().string(),
                      EmulatedProgram::calling_main(text),
                      GetParam().starts_with("openacc") ? Backend::openacc : Backend::openmp)
          .run();
  std::string told = run.why_skipped ? "unsupported: " + in_words(*run.why_skipped) : "";
  for (const Diagnosis& diagnosis : run.seen)
    told += fmt::format("{}: {}\n{}\n", name_of(diagnosis.kind), in_words(diagnosis.seen),
                        in_words(diagnosis.advice));
  if (name.filename().string().starts_with("right")) {
    EXPECT_EQ(told, "");
    EXPECT_EQ(run.printed, "ok\n");
    return;
  }
  const Strings lines = lines_of(text);
  EXPECT_THAT(told, testing::StartsWith(lines.at(0).substr(std::size("// finds: ") - 1) + ':'));
  for (std::size_t l = 1; lines.at(l).starts_with("// "); ++l)
    EXPECT_THAT(told, HasSubstr(lines[l].substr(3)));
}

INSTANTIATE_TEST_SUITE_P(All, WithDirectives,
                         testing::ValuesIn(files_under("tests/data/directives", 2)), test_name);

// Iteration i writes a[write_step * i + write_start], and reads another such place.
struct AffineLoop {
  explicit AffineLoop(int seed)
      : write_step(seed % 4),
        read_step(seed / 4 % 4),
        write_start(seed / 16 % 40),
        read_start(seed / 640 % 40),
        count(2 + seed / 25600 % 20) {}

  bool has_conflict() const {
    for (int i = 0; i < count; ++i) {
      for (int j = 0; j < count; ++j) {
        const int written = write_step * i + write_start;
        if (i != j &&
            (written == write_step * j + write_start || written == read_step * j + read_start))
          return true;
      }
    }
    return false;
  }

  int write_step, read_step, write_start, read_start, count;
};

class AnyAffineLoop : public testing::TestWithParam<std::string> {};

TEST_P(AnyAffineLoop, RacesExactlyIfTwoIterationsMeet) {
  const Desk desk;
  EmulatedProgram program(desk, "loop.c",
                          fmt::format(R"(int a[128];
void vecadd(const double* x, const double* y, double* z, size_t n) {{
  const int write_step = n % 4, read_step = n / 4 % 4, write_start = n / 16 % 40;
  const int read_start = n / 640 % 40, count = 2 + n / 25600 % 20;
#pragma {}
  for (int i = 0; i < count; ++i)
    a[write_step * i + write_start] = a[read_step * i + read_start] + i + 1;
}})",
                                      replace_all(GetParam(), "-", " ")),
                          GetParam().starts_with("acc") ? Backend::openacc : Backend::openmp);
  std::mt19937 random(13);
  int racy = 0;
  for (int round = 0; round < 40; ++round) {
    const int seed = std::uniform_int_distribution(1, 25600 * 20)(random);
    const bool has_conflict = AffineLoop(seed).has_conflict();
    EXPECT_EQ(!program.run(seed).seen.empty(), has_conflict) << seed;
    racy += has_conflict ? 1 : 0;
  }
  EXPECT_THAT(racy, AllOf(testing::Gt(8), testing::Lt(32)));
}

INSTANTIATE_TEST_SUITE_P(Of, AnyAffineLoop,
                         testing::Values("omp-parallel-for", "omp-simd", "acc-parallel-loop",
                                         "acc-parallel-loop-gang", "acc-kernels-loop-independent"),
                         test_name);

}  // namespace
}  // namespace gpulab
