#include "check/choose.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

Diagnosis weighing(Weight weight, Kind kind) {
  return {.kind = kind, .weight = weight, .seen = {phrase::verbatim(name_of(kind))}};
}

CaseRecord case_that(Judgement status, Diagnoses diagnoses = {}) {
  CaseRecord record{.sized = {},
                    .processor = Processor::emulator,
                    .status = status,
                    .diagnoses = std::move(diagnoses)};
  record.sized.test.shown = {{"n", 1}};
  if (status == Judgement::skipped) record.why_skipped = phrase::too_much_work();
  return record;
}

struct Told {
  Judgement status = Judgement::skipped;
  std::vector<Kind> kinds = {};
};

Told told_of(CaseRecords emulated, CaseRecords on_gpu = {}) {
  std::vector<Examination> examinations{
      {.processor = Processor::emulator, .cases = std::move(emulated)}};
  if (!on_gpu.empty())
    examinations.push_back({.processor = Processor::gpu, .cases = std::move(on_gpu)});
  const Selection selection = choose(examinations);
  Told told{.status = selection.status};
  for (const Chosen& chosen : selection.findings) told.kinds.push_back(chosen.diagnosis.kind);
  return told;
}

TEST(Choose, TakesTheCaseThatExplainsMostAndAmongEqualsTheFirst) {
  const Told told =
      told_of({case_that(Judgement::failed, {weighing(Weight::mismatch, Kind::mismatch)}),
               case_that(Judgement::failed, {weighing(Weight::cause, Kind::shifted)}),
               case_that(Judgement::failed, {weighing(Weight::cause, Kind::scaled)})});
  EXPECT_THAT(told.kinds, ElementsAre(Kind::shifted));
}

TEST(Choose, DoesNotBlameWhatAlsoHappensInCasesThatPass) {
  const Diagnosis suspect = weighing(Weight::suspect, Kind::idle_lane);
  const Told told = told_of(
      {case_that(Judgement::passed, {suspect}),
       case_that(Judgement::failed, {suspect, weighing(Weight::mismatch, Kind::mismatch)})});
  EXPECT_THAT(told.kinds, ElementsAre(Kind::mismatch, Kind::idle_lane));
}

TEST(Choose, PrefersACaseThatMayBeShown) {
  CaseRecord hidden = case_that(Judgement::failed, {weighing(Weight::fault, Kind::crash)});
  hidden.sized.test.hidden = true;
  EXPECT_THAT(
      told_of({hidden, case_that(Judgement::failed, {weighing(Weight::mismatch, Kind::mismatch)})})
          .kinds,
      ElementsAre(Kind::mismatch));
}

TEST(Choose, NeverPassesATaskWithACaseThatDidNotRun) {
  const Told told = told_of({case_that(Judgement::passed, {weighing(Weight::note, Kind::leak)}),
                             case_that(Judgement::skipped)});
  EXPECT_EQ(told.status, Judgement::skipped);
  EXPECT_THAT(told.kinds, ElementsAre(Kind::unsupported, Kind::leak));
}

TEST(Choose, LetsAGpuMakeUpForWhatTheEmulatorSkipped) {
  EXPECT_EQ(told_of({case_that(Judgement::skipped)}, {case_that(Judgement::passed)}).status,
            Judgement::passed);
}

TEST(Choose, KeepsTheEmulatorsAccountBesideAGpusSymptom) {
  const CaseRecord on_gpu =
      case_that(Judgement::failed, {weighing(Weight::symptom, Kind::gpu_fault)});
  const auto first_beside = [&](Weight weight, Kind kind) {
    return told_of({case_that(Judgement::failed, {weighing(weight, kind)})}, {on_gpu}).kinds.at(0);
  };
  EXPECT_EQ(first_beside(Weight::suspect, Kind::divergent_barrier), Kind::divergent_barrier);
  EXPECT_EQ(first_beside(Weight::mismatch, Kind::mismatch), Kind::gpu_fault);
}

TEST(Choose, SaysWhatWasSampled) {
  CaseRecord record = case_that(Judgement::passed);
  record.sampling = {.frames = {}, .checked_blocks = 26, .blocks = 9000};
  EXPECT_THAT(told_of({record}).kinds, ElementsAre(Kind::sampled));
}

}  // namespace
}  // namespace gpulab
