#include "check/diagnose/traits.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

using Behaviour = std::function<bool(int rows, int columns, int threads)>;

// The first trait whose predictions hold for code that is right just when `is_right` says.
std::optional<Diagnosis> trait_of(const Behaviour& is_right) {
  CaseRecords cases;
  for (const auto& [rows, columns] : {std::pair{1, 1},
                                      {3, 5},
                                      {8, 8},
                                      {17, 17},
                                      {24, 24},
                                      {16, 32},
                                      {48, 16},
                                      {64, 64},
                                      {65, 70}}) {
    for (const int threads : {1, 2}) {
      CaseRecord record{
          .sized = {.test = {}, .size = 1.0 * rows * columns},
          .team = {.threads = threads},
          .sides = {{"rows", rows}, {"columns", columns}},
          .status = is_right(rows, columns, threads) ? Judgement::passed : Judgement::failed};
      record.sized.test.params = record.sized.test.shown = record.sides;
      cases.push_back(record);
    }
  }
  for (const Trait& trait : possible_traits(cases, {"rows", "columns"})) {
    const auto comes_true = [&](const Prediction& prediction) {
      return is_right(prediction.params.at("rows"), prediction.params.at("columns"),
                      prediction.team.threads) == prediction.passes;
    };
    if (std::ranges::all_of(trait.predictions, comes_true)) return trait.diagnosis;
  }
  return std::nullopt;
}

TEST(Traits, NameWhatTheFailingCasesShare) {
  EXPECT_EQ(trait_of([](int rows, int columns, int) { return rows == columns; }).value().kind,
            Kind::only_not_square);
  EXPECT_EQ(trait_of([](int, int, int threads) { return threads == 1; }).value().kind,
            Kind::only_several_threads);
  EXPECT_EQ(trait_of([](int rows, int columns, int) { return rows * columns < 600; }).value().kind,
            Kind::only_large);
  const Diagnosis multiple = trait_of([](int rows, int, int) { return rows % 16 == 0; }).value();
  EXPECT_EQ(multiple.kind, Kind::only_not_multiple);
  EXPECT_THAT(in_words(multiple.seen), AllOf(HasSubstr("rows"), HasSubstr("16")));
}

TEST(Traits, AreNotFittedByAccident) {
  // Of the lab's cases only 65 by 70 fails, which is neither square nor a multiple of anything.
  EXPECT_EQ(trait_of([](int, int columns, int) { return columns < 70; }).value().kind,
            Kind::only_large);
  EXPECT_FALSE(trait_of([](int rows, int, int) { return rows % 7 != 3 && rows != 16; }));
}

TEST(Traits, TellSeveralGpusFromSeveralThreads) {
  const CaseRecords cases{{.sized = {}, .team = {.gpus = 1}, .status = Judgement::passed},
                          {.sized = {}, .team = {.gpus = 2}, .status = Judgement::failed}};
  EXPECT_EQ(possible_traits(cases, {}).at(0).diagnosis.kind, Kind::only_several_gpus);
}

}  // namespace
}  // namespace gpulab
