#include "check/examiner.hpp"

#include <set>

#include "base/error.hpp"
#include "check/libraries.hpp"
#include "check/traits.hpp"
#include "check/trial.hpp"

namespace gpulab {
namespace {

constexpr double large_case = 2e5;  // such a case is run with only one number of threads or GPUs
constexpr std::size_t most_remarks = 8;

struct Team {
  int threads = 0, gpus = 0;  // 0: it does not vary
};

std::vector<Team> teams_for(const Subject& s, Processor processor) {
  if (s.task.backend == Backend::openmp) return {{1}, {2}, {3}, {std::max(7, s.machine.cores + 1)}};
  const int most = processor == Processor::emulator ? s.options.most_gpus
                   : processor == Processor::gpu    ? static_cast<int>(s.machine.gpus.size())
                                                    : 0;
  std::vector<Team> teams;
  for (int gpus = 1; s.task.many_gpus && gpus <= most; ++gpus) {
    if (gpus <= 4 || gpus == most) teams.push_back({0, gpus});
  }
  return teams.empty() ? std::vector<Team>(1) : teams;
}

class Examiner {
 public:
  Examiner(const Subject& subject, const Module& module, Processor processor)
      : s_(subject),
        module_(module),
        processor_(processor),
        lines_(module.file, subject.file, subject.options.confine),
        cases_(cases_for(subject, processor)) {
    report_ = {s_.task.name, s_.file.filename()};
  }

  bool at_hidden() const { return at_hidden_; }

  TaskReport run() {
    if (cases_.empty())
      return skipped_report(
          s_, "no-case",
          {"Every case is too large for the emulator", "Check it on a machine with a GPU."});
    const std::vector<Team> teams = teams_for(s_, processor_);
    run_cases(teams);
    // The hidden ones come last, since code that has seen one could print it in any later call.
    at_hidden_ =
        std::ranges::any_of(cases_, [](const SizedCase& sized) { return sized.test->hidden; });
    if (at_hidden_) run_cases(teams);
    if (!unsupported_.empty() && worst_.empty())
      return skipped_report(s_, "unsupported", not_emulated(unsupported_));
    report_.cut_short = !unsupported_.empty();
    if (needs_gpu(s_.task.backend)) require_gpu(teams.back());
    conclude();
    return std::move(report_);
  }

 private:
  void run_cases(const std::vector<Team>& teams) {
    for (const auto& team : teams) {
      if (teams.size() > 1) worker_.reset();
      for (const auto& sized : cases_) {
        const bool is_due =
            sized.test->hidden == at_hidden_ && (sized.size < large_case || &team == &teams.back());
        if (is_due && !is_given_up(*sized.test)) run_case(sized, team);
      }
    }
  }

  // A hang costs its whole time limit, and a new context on a GPU half a second.
  bool is_given_up(const TestCase& test) const {
    const bool costly = hung_ || (processor_ == Processor::gpu && workers_lost_ >= 3);
    return !unsupported_.empty() ||
           (costly && (!s_.options.grading || failed_groups_.contains(test.group)));
  }

  template <class Work>
  auto with_case(const TestCase& test, const Team& team, Work work) {
    Problem problem(s_.lab, test.params, s_.lab->folder());
    Workload workload(problem, arena_);
    if (!worker_) {
      const int gpus = std::max(1, team.gpus),
                threads = team.threads > 0 ? team.threads : std::max(4, gpus);
      // The emulator has a budget of steps. Its clock is only for code that sleeps.
      const double timeout = s_.task.timeout + (processor_ == Processor::emulator ? 20 : 0);
      worker_.emplace(WorkerSetup{module_.file,
                                  processor_,
                                  processor_ == Processor::cpu ? Memory::host : s_.task.memory,
                                  threads,
                                  gpus,
                                  timeout,
                                  {},
                                  s_.options.confine},
                      arena_);
      worker_->load();
    }
    worker_->bind(workload.slots());
    return work(
        CaseSetup{s_.task, *worker_, problem, workload, lines_, processor_,
                  s_.options.seed + 4 * static_cast<std::uint64_t>(&test - s_.task.cases.data()),
                  team.threads, team.gpus, &test == cases_.back().test,
                  worst_.empty() ? Insight::mismatch : worst_[0].insight});
  }

  void run_case(const SizedCase& sized, const Team& team) {
    const TestCase& test = *sized.test;
    CaseOutcome outcome{test.shown, Json::object(), test.group, test.hidden, false, sized.size};
    CaseResult result;
    try {
      result = with_case(test, team, [&](const CaseSetup& setup) {
        note_sizes(setup.problem, outcome);
        return try_case(setup);
      });
    } catch (const Death& death) {
      result.errors = {{Severity::error, death.cause == Death::Cause::timeout ? "timeout" : "crash",
                        fmt::format("Outside the function, {}.", death.text()),
                        "Likely cause: the constructor of a global variable, or memory that an "
                        "earlier call overwrote."}};
      result.worker_lost = true;
    }
    for (const auto& [key, count] : {std::pair{"threads", team.threads}, {"gpus", team.gpus}}) {
      if (count > 0) outcome.test[key] = outcome.params[key] = count;
    }
    unsupported_ = at_hidden_ && !result.unsupported.empty()
                       ? "something that it uses in a hidden case"
                       : result.unsupported;
    outcome.passed = result.errors.empty();
    if (unsupported_.empty()) record(outcome, result);
    if (!result.worker_lost) return;
    ++workers_lost_;
    worker_.reset();
  }

  // A parameter is a size if some buffer is that long on one side, in every case.
  void note_sizes(const Problem& problem, CaseOutcome& outcome) {
    for (const auto& spec : s_.lab->params) {
      if (spec.type != ParamType::integer || spec.use == ParamUse::knob) continue;
      const std::int64_t value = outcome.params[spec.name] = problem.value(spec.name).integer;
      bool is_side = false;
      for (std::size_t b = 0; b < s_.lab->buffers.size(); ++b)
        is_side |= has(problem.shape(b), static_cast<std::uint64_t>(value));
      if (!is_side || std::ranges::count(s_.lab->params, spec.name, &ParamSpec::follows) > 0)
        not_sizes_.insert(spec.name);
    }
  }

  void record(const CaseOutcome& outcome, CaseResult& result) {
    const std::string printed = worker_ ? worker_->take_output() : "";
    for (const auto& library : result.libraries) add_once(libraries_, library);
    for (auto* list : {&result.errors, &result.remarks}) {
      for (auto& finding : *list)
        std::tie(finding.test, finding.hidden, finding.ran_on) =
            std::tuple{outcome.test, outcome.hidden, name_of(processor_)};
    }
    for (auto& remark : result.remarks) {
      if (report_.findings.size() < most_remarks && !outcome.hidden) report_.add(std::move(remark));
    }
    if (report_.cases.empty() && !outcome.hidden) report_.output = printed;
    report_.cases.push_back(outcome);
    if (outcome.passed) return;
    failed_groups_.insert(outcome.group);
    hung_ |= result.errors[0].kind == "timeout";
    // A case that may be shown is always better than a hidden one.
    const auto worth = [](const Finding& finding) {
      return std::pair{!finding.hidden, finding.insight};
    };
    if (!worst_.empty() && worth(result.errors[0]) <= worth(worst_[0])) return;
    worst_ = std::move(result.errors);
    picture_ = std::move(result.picture);
    report_.output = outcome.hidden ? "" : printed;
  }

  // At the largest size that is right, since a small one may fairly be left to the host.
  void require_gpu(const Team& team) {
    const auto right =
        std::ranges::find_if(cases_.rbegin(), cases_.rend(), [&](const SizedCase& sized) {
          return std::ranges::any_of(report_.cases, [&](const CaseOutcome& outcome) {
            return outcome.passed && outcome.size == sized.size;
          });
        });
    if (right == cases_.rend() || hung_ ||
        (!worst_.empty() && (!s_.options.grading || right->size < 100)))
      return;
    try {
      if (!with_case(*right->test, team, is_right_without_gpu)) return;
    } catch (const Death&) {
      return;
    }
    report_.voids_all = true;
    report_.add(
        {Severity::error, "not-on-gpu",
         fmt::format("The result did not come from the GPU: it is just as right when no {} runs.",
                     s_.task.backend == Backend::cuda ? "kernel" : "OpenACC region"),
         "The task is to compute it there. Take out the host's own computation, or keep it only to "
         "compare with."});
  }

  void save_picture() {
    if (picture_.empty() || s_.options.pictures.empty()) return;
    const fs::path file = s_.options.pictures / (s_.task.name + "-difference.png");
    try {
      write_file(file, picture_);
      worst_.back().picture = file.lexically_normal();
    } catch (const Error& error) {
      report_.add({Severity::note, "no-picture", error.what()});
    }
  }

  void conclude() {
    if (auto finding = forbidden_library(s_.task, libraries_)) {
      report_.voids_all = true;
      report_.add(std::move(*finding));
    }
    save_picture();
    Strings sizes;
    for (const auto& spec : s_.lab->params) {
      if (!not_sizes_.contains(spec.name) &&
          std::ranges::all_of(report_.cases,
                              [&](const CaseOutcome& c) { return c.params.contains(spec.name); }))
        sizes.push_back(spec.name);
    }
    std::vector<CaseOutcome> shown = report_.cases;
    std::erase_if(shown, [](const CaseOutcome& outcome) { return outcome.hidden; });
    auto trait = worst_.empty() || hung_ || worst_[0].kind == "idle-gpus"
                     ? std::nullopt
                     : shared_trait(shown, sizes, worst_[0].insight >= Insight::cause);
    for (auto& finding : worst_) report_.add(finding);
    if (trait) {
      trait->test = worst_[0].test;
      trait->hidden = worst_[0].hidden;
      if (worst_[0].insight >= Insight::cause) trait->hint.clear();
      report_.add(std::move(*trait));
    }
    report_.ran_on = name_of(processor_);
    report_.status = report_.has_error() ? Judgement::failed : Judgement::passed;
  }

  const Subject& s_;
  const Module& module_;
  Processor processor_;
  SourceLines lines_;
  std::vector<SizedCase> cases_;
  Arena arena_;
  std::optional<Worker> worker_;

  TaskReport report_;
  std::vector<Finding> worst_;  // of the case to show
  std::string picture_, unsupported_;
  Strings libraries_;
  std::set<std::string> failed_groups_, not_sizes_;
  int workers_lost_ = 0;
  bool hung_ = false, at_hidden_ = false;
};

}  // namespace

std::vector<SizedCase> cases_for(const Subject& s, Processor processor) {
  std::vector<SizedCase> cases;
  for (const auto& test : s.task.cases) {
    if (test.hidden && !s.options.grading) continue;
    const Problem problem(s.lab, test.params, s.lab->folder());
    double elements = 0;
    for (std::size_t b = 0; b < s.lab->buffers.size(); ++b)
      elements += static_cast<double>(problem.elements(b));
    if (processor != Processor::emulator ||
        (elements <= most_emulated_elements && problem.flops() <= most_emulated_operations))
      cases.push_back({&test, elements + problem.flops()});
  }
  std::ranges::stable_sort(cases, {}, &SizedCase::size);
  return cases;
}

TaskReport skipped_report(const Subject& subject, const char* kind, const Obstacle& obstacle) {
  TaskReport report{subject.task.name, subject.file.filename()};
  Finding& why = report.findings.emplace_back(
      Finding{Severity::warning, kind, obstacle.reason + '.', obstacle.fix});
  why.message[0] = static_cast<char>(std::toupper(why.message[0]));
  return report;
}

Obstacle not_emulated(const std::string& feature) {
  return {"the emulator does not cover " + feature, "Check this file on a machine with a GPU."};
}

TaskReport examine(const Subject& subject, const Module& module, Processor processor) {
  Examiner examiner(subject, module, processor);
  try {
    return examiner.run();
  } catch (const Unavailable& unavailable) {
    return skipped_report(
        subject, "unavailable",
        {examiner.at_hidden() ? "a hidden case cannot run here" : unavailable.what(), ""});
  }
}

}  // namespace gpulab
