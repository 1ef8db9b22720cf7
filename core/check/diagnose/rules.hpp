// The rules for one case. They know buffers, shapes and launches, and no lab.
#pragma once

#include "check/collect/compiler_output.hpp"
#include "check/collect/trial.hpp"
#include "check/diagnose/diagnosis.hpp"

namespace gpulab {

// All that a rule may look at.
struct Scene {
  const Problem* task_case;  // null for a whole program, which has no views and no output either
  const BufferViews& views;
  const CaseEvidence& evidence;
  std::function<Place(const Frames&)> line_of;
  SourceLines* lines = nullptr;  // for a rule that needs the callers too
  bool sees_cuda = false;        // else the absence of launches and copies means nothing
  Backend backend = Backend::cuda;
  Memory memory = Memory::host;
  Team team = {};
  Place comma_operator = {};  // where the compiler has warned of one in a launch's shape

  bool is_program() const { return task_case == nullptr; }
  const Problem& problem() const { return *task_case; }
  const Comparison& output() const { return *evidence.output; }
  template <class T>
  std::vector<T> events() const {
    return evidence::all_of_type<T>(evidence.events);
  }
};

// Everything that the rules can say of a case, in no order of merit.
Diagnoses diagnose_case(const Scene& scene);

// Why the emulator could not finish the call, if that is no fault of the code's.
std::optional<Text> reason_not_judged(const Scene& scene, Processor processor);
Text lack_text(const evidence::Unsupported& lack);
// For a case that passed, and that had work for every GPU.
std::optional<Diagnosis> diagnose_idle_gpus(const Scene& scene);

// In memory_rules.cpp.
Diagnosis diagnose(const evidence::StrayAccess& event, const Scene& scene);
Diagnosis diagnose(const evidence::IndexOutsideArray& event, const Scene& scene);
Diagnosis diagnose(const evidence::Misaligned& event, const Scene& scene);
Diagnosis diagnose(const evidence::Overrun& event, const Scene& scene);
Diagnosis diagnose(const evidence::UnwrittenRead& event, const Scene& scene);
Diagnosis diagnose(const evidence::UnwrittenCopy& event, const Scene& scene);
Diagnosis diagnose(const evidence::ReadPastCopy& event, const Scene& scene);
Diagnosis diagnose(const evidence::TooMuchShared& event, const Scene& scene);
Diagnosis diagnose(const evidence::Leak& event, const Scene& scene);
Diagnosis diagnose(const evidence::Uncoalesced& event, const Scene& scene);
Diagnosis diagnose(const evidence::BankConflict& event, const Scene& scene);
Diagnosis diagnose(const Trespass& trespass, const Scene& scene);

// In thread_rules.cpp.
Diagnosis diagnose(const evidence::Race& event, const Scene& scene);
Diagnosis diagnose(const evidence::DivergentBarrier& event, const Scene& scene);
Diagnosis diagnose(const evidence::BarrierMisuse& event, const Scene& scene);
Diagnosis diagnose(const evidence::CopyUnderWay& event, const Scene& scene);
Diagnosis diagnose(const evidence::CollectiveFault& event, const Scene& scene);
Diagnosis diagnose(const evidence::Unordered& event, const Scene& scene);
Diagnosis diagnose(const evidence::NotWaited& event, const Scene& scene);

// In loop_rules.cpp.
Diagnoses diagnose_data_races(const evidence::Events& events, const Scene& scene);
Diagnosis diagnose(const evidence::CopyStillQueued& event, const Scene& scene);
Diagnosis diagnose(const evidence::Deadlock& event, const Scene& scene);
void mention_team_size(const Scene& scene, Diagnoses& diagnoses);

// In data_rules.cpp.
Diagnosis diagnose(const evidence::UnsetCopy& event, const Scene& scene);
Diagnosis diagnose(const evidence::StaleCopy& event, const Scene& scene);
Diagnosis diagnose(const evidence::NotCopiedBack& event, const Scene& scene);
Diagnosis diagnose(const evidence::OutsideSection& event, const Scene& scene);
Diagnosis diagnose(const evidence::AbsentData& event, const Scene& scene);
Diagnosis diagnose(const evidence::BadClause& event, const Scene& scene);
Diagnosis diagnose(const evidence::FreedWhilePresent& event, const Scene& scene);
Diagnosis diagnose(const evidence::NoSuchDevice& event, const Scene& scene);

// In call_rules.cpp.
Diagnosis diagnose(const evidence::RefusedLaunch& event, const Scene& scene);
Diagnosis diagnose(const evidence::FailedCall& event, const Scene& scene);
Diagnosis diagnose(const evidence::WindowsPath& event, const Scene& scene);
Diagnosis diagnose(const evidence::NoAddress& event, const Scene& scene);
Diagnosis diagnose(const evidence::AddressOfPointer& event, const Scene& scene);
Diagnosis diagnose(const evidence::HostsFunctionPointer& event, const Scene& scene);
Diagnosis diagnose(const evidence::WrongDirection& event, const Scene& scene);
Diagnosis diagnose(const evidence::BadFree& event, const Scene& scene);
Diagnosis diagnose(const evidence::BadStream& event, const Scene& scene);
Diagnosis diagnose(const evidence::BlasMisuse& event, const Scene& scene);
Diagnosis diagnose(const evidence::BadTexture& event, const Scene& scene);
Diagnosis diagnose(const evidence::GpuCodeCalled& event, const Scene& scene);

// In clock_rules.cpp.
Diagnosis diagnose(const evidence::TimeTaken& event, const Scene& scene);
Diagnosis diagnose(const evidence::EarlyClock& event, const Scene& scene);

// In ending_rules.cpp.
Diagnosis diagnose(const evidence::FailedAssertion& event, const Scene& scene);
Diagnosis diagnose(const evidence::EndsWithoutWait& event, const Scene& scene);
Diagnosis diagnose(const evidence::OutOfSteps& event, const Scene& scene);
Diagnosis diagnose(const Death& death, const Scene& scene);
Diagnosis diagnose_gpu_error(const Scene& scene);

// For a wrong output: from where its unwritten elements lie, from what its wrong values are, from
// which terms its sums have, from further calls, and from what else the code was seen to do.
Diagnoses diagnose_unwritten(const Scene& scene);
Diagnosis same_elements(const evidence::RepeatedStore& store, const Text& what_is_missing,
                        const Scene& scene);
Diagnoses diagnose_values(const Scene& scene);
Diagnoses diagnose_terms(const Scene& scene);
Diagnoses diagnose_repeats(const Scene& scene);
Diagnoses diagnose_circumstances(const Scene& scene);
std::optional<Diagnosis> diagnose_overlapping_slices(const Scene& scene);

}  // namespace gpulab
