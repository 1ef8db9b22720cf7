#include "check/requirements.hpp"

#include <future>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "check/diagnose/requirement_rules.hpp"

namespace gpulab {
namespace {

bool is_counted(const Requirement& requirement) {
  return std::ranges::any_of(requirement.conditions, [](const Condition& condition) {
    return needs_counters(condition.measure);
  });
}

JudgedRequirement not_judged(const Requirement& requirement, const Text& reason) {
  return {.requirement = &requirement,
          .why = Diagnosis{.kind = Kind::unsupported,
                           .weight = Weight::note,
                           .seen = {phrase::requirement_not_judged(requirement.name, reason)}}};
}

class RequirementJudge {
 public:
  RequirementJudge(const Subject& subject, bool has_passed)
      : subject_(subject), has_passed_(has_passed) {}

  JudgedRequirement judge(const Requirement& requirement) {
    JudgedRequirement judged;
    try {
      for (const TestCase& size : requirement.sizes) {
        judged = judge_at(requirement, size);
        if (judged.status != Judgement::failed || !judged.why) break;
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& obstacle) {
      return not_judged(requirement, phrase::told(obstacle.what()));
    }
    if (judged.status != Judgement::failed || !judged.why) return judged;
    Texts& advice = judged.why->advice;
    if (!requirement.help.empty())
      advice.push_back(phrase::verbatim(tr_in_lab(subject_.lab->folder(), requirement.help)));
    if (is_counted(requirement)) advice.push_back(phrase::see_the_profile());
    return judged;
  }

 private:
  const Module& module_for(bool with_counters) {
    if (!modules_.contains(with_counters))
      modules_[with_counters] = build_to_observe(recipe_for(subject_, Purpose::emulating, {}),
                                                 with_counters, subject_.options.precompiled);
    return modules_[with_counters];
  }

  std::vector<double> references_for(const Requirement& requirement, const TestCase& size) const {
    std::vector<double> references;
    for (const Condition& condition : requirement.conditions)
      references.push_back(
          condition.of.empty() ? 1 : reference_figure(subject_.lab, condition, size.params));
    return references;
  }

  // A kernel that leaves out its work loads very little, so only a right call counts.
  JudgedRequirement judge_wrong_call(const Requirement& requirement, const TestCase& size,
                                     const CountedCall& call) const {
    const bool lacks = evidence::first_of_type<evidence::Unsupported>(call.events) != nullptr;
    if (!has_passed_ && !lacks) return {.requirement = &requirement, .status = Judgement::failed};
    const std::string at = format_params(size.shown);
    if (call.failure.empty()) return not_judged(requirement, phrase::wrong_when_counted(at));
    return not_judged(requirement, lacks ? phrase::cannot_be_run(at)
                                         : phrase::failed_when_counted(at, call.failure));
  }

  JudgedRequirement judge_at(const Requirement& requirement, const TestCase& size) {
    auto asked = std::async(std::launch::async, [&] { return references_for(requirement, size); });
    const Module& module = module_for(is_counted(requirement));
    if (module.file.empty()) return not_judged(requirement, phrase::cannot_be_counted());
    const ObservedCall observed = observe_call(
        subject_.lab, subject_.task, module, size.params,
        {.seconds = has_passed_ ? std::max(60.0, subject_.task.timeout) : subject_.task.timeout,
         .confine = subject_.options.confine});
    if (!observed.is_right) return judge_wrong_call(requirement, size, observed.call);
    const std::vector<double> references = asked.get();
    SourceLines lines(module.file, subject_.file, subject_.options.confine);
    for (std::size_t c = 0; c < references.size(); ++c) {
      const Condition& condition = requirement.conditions[c];
      // A library spreads its own work.
      if (observed.is_librarys_work && condition.measure == Measure(Observed::threads)) continue;
      if (observed.is_librarys_work && needs_counters(condition.measure))
        return not_judged(requirement, phrase::librarys_work());
      if (auto miss =
              diagnose_condition(condition, references[c], observed.call.tally, size, lines))
        return {.requirement = &requirement, .status = Judgement::failed, .why = std::move(miss)};
    }
    return {.requirement = &requirement, .status = Judgement::passed};
  }

  const Subject& subject_;
  bool has_passed_;
  std::map<bool, Module> modules_;  // by whether they have counters
};

// Whether all the cases of some group have not failed.
bool is_right_in_part(const Selection& selection) {
  std::map<std::string, bool> has_failed;
  for (const CaseRecord* record : selection.cases)
    has_failed[record->sized.test.group] |= record->failed();
  const auto failures = std::ranges::count_if(has_failed, [](const auto& g) { return g.second; });
  return !selection.voids_all && failures > 0 && failures < std::ssize(has_failed);
}

}  // namespace

std::vector<JudgedRequirement> judge_requirements(const Subject& subject,
                                                  const Selection& selection) {
  const bool has_passed = selection.status == Judgement::passed;
  const bool is_judged = has_passed || (subject.options.grading && is_right_in_part(selection));
  RequirementJudge judge(subject, has_passed);
  std::vector<JudgedRequirement> all;
  for (const Requirement& requirement : subject.task.requirements) {
    if (!is_judged) {
      all.push_back({.requirement = &requirement,
                     .status = subject.options.grading ? selection.status : Judgement::skipped});
    } else if (subject.options.on == Processor::gpu) {
      all.push_back(not_judged(requirement, phrase::only_emulator_counts()));
    } else {
      all.push_back(judge.judge(requirement));
    }
  }
  return all;
}

}  // namespace gpulab
