#include "base/parallel.hpp"
#include "base/units.hpp"
#include "base/words.hpp"
#include "support/support.hpp"

namespace gpulab {

TEST(Units, RoundBeforeTheyChooseAUnit) {
  EXPECT_EQ(format_seconds(0.0009996), "1.00 ms");
  EXPECT_EQ(format_seconds(1.103e-3), "1.10 ms");
  EXPECT_EQ(format_bytes(4.8e9), "4.80 GB");
  EXPECT_EQ(format_number(17'049), "17,000");
  EXPECT_EQ(format_short(2e8), "200M");
}

TEST(Words, DoNotExpandWhatAValueHolds) {
  EXPECT_EQ(fill_in("{a} {b} {c", {{"a", "{b}"}, {"b", "x"}}), "{b} x {c");
}

TEST(Files, AFailedWriteNamesTheFileAndTheCause) {
  EXPECT_THAT(error_of([] { write_file("/dev/full", "text"); }),
              AllOf(HasSubstr("/dev/full"), HasSubstr("No space")));
}

TEST(Files, TwoWritersCannotHoldOneFile) {
  const TempFolder folder;
  const WriteLock first(folder / "a.json");
  EXPECT_THAT(error_of([&] { const WriteLock second(folder / "a.json"); }),
              HasSubstr("another gpulab"));
}

TEST(Process, EndlessOutputIsCappedAndTimesOut) {
  const Finished finished = run_command({.arguments = {"yes"}, .output_limit = 100}, 0.2);
  EXPECT_TRUE(finished.timed_out);
  EXPECT_LT(finished.output.size(), 200);
  EXPECT_THAT(finished.output, HasSubstr("more not shown"));
}

TEST(Parallel, CoversEachIndexOnceAndRethrows) {
  std::vector<int> visits(1001);
  parallel_for(visits.size(), 7, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) ++visits[i];
  });
  EXPECT_THAT(visits, testing::Each(1));
  EXPECT_EQ(
      error_of([] { parallel_for(10, 1, [](std::size_t, std::size_t) { throw Error("stop"); }); }),
      "stop");
}

}  // namespace gpulab
