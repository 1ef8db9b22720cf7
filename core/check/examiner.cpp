#include "check/examiner.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "check/classic_size.hpp"
#include "check/diagnose/authorship_rules.hpp"
#include "check/diagnose/compiler_rules.hpp"
#include "check/diagnose/libraries.hpp"
#include "check/diagnose/parallelism_rules.hpp"
#include "check/diagnose/traits.hpp"
#include "check/head_start.hpp"
#include "config/sweep.hpp"
#include "machine/gpu_watch.hpp"

namespace gpulab {
namespace {

constexpr double largest_prediction = 2e7;
constexpr int most_workers_lost = 3;

class Examiner {
 public:
  Examiner(const Subject& subject, const Module& module, Examination& examination)
      : subject_(subject),
        module_(module),
        examination_(examination),
        records_(examination.cases),
        cases_(sized_cases(subject, subject.task.cases)),
        teams_(teams_for(subject, examination.processor)),
        runner_(subject, module, examination.processor) {
    for (const SizedCase& sized : cases_) {
      if (sized.test.hidden) continue;
      largest_ = &sized;
      if (sized.size < large_case) largest_small_ = &sized;
    }
  }

  void run() {
    std::optional<ClassicSize> classic;
    if (examination_.processor == Processor::emulator && subject_.task.backend == Backend::cuda)
      classic.emplace(subject_, module_, *largest_, teams_.back());
    // In grading the other cores have submissions of their own.
    if (is_slow(*largest_) && largest_small_ && !subject_.options.grading)
      head_start_.emplace(subject_, module_, *largest_, teams_.back(), options_for(*largest_));
    run_cases(false);
    head_start_.reset();
    if (has_failed() && !examination_.has_run_out()) look_across_cases();
    if (classic && !has_failed()) classic->conclude(runner_, examination_);
    // The hidden ones come last, since code that has seen one could print it in any later call.
    run_cases(true);
    Strings libraries;
    for (const CaseRecord& record : records_) append(libraries, record.libraries);
    if (auto forbidden = forbidden_library(subject_.task, libraries))
      examination_.general.push_back(*forbidden);
    if (needs_gpu(subject_.task.backend)) require_gpu();
    if (subject_.task.backend != Backend::cuda && subject_.task.libraries.empty())
      require_parallelism();
  }

 private:
  bool has_failed() const { return std::ranges::any_of(records_, &CaseRecord::failed); }

  // No later finding can outweigh a fault, so later cases only have to pass or fail.
  bool has_shown_a_fault() const { return std::ranges::any_of(records_, &CaseRecord::has_fault); }

  bool is_slow(const SizedCase& sized) const {
    return examination_.processor == Processor::emulator && sized.size >= large_case;
  }

  // Once a failure is known, a case that is costly is run only if points hang on it. A hang costs
  // its whole time limit, and a new context on a GPU half a second.
  bool is_worth_running(const SizedCase& sized) const {
    const bool loses_contexts =
        examination_.processor == Processor::gpu && runner_.workers_lost() >= most_workers_lost;
    if (!has_failed() || (!is_slow(sized) && !examination_.has_run_out() && !loses_contexts))
      return true;
    return subject_.options.grading &&
           std::ranges::none_of(records_, [&](const CaseRecord& record) {
             return record.failed() && record.sized.test.group == sized.test.group;
           });
  }

  void run_cases(bool hidden) {
    for (const Team& team : teams_) {
      for (const SizedCase& sized : cases_) {
        const bool is_due =
            sized.test.hidden == hidden && (sized.size < large_case || team == teams_.back());
        if (is_due && is_worth_running(sized)) records_.push_back(run_case(sized, team));
        if (has_failed()) head_start_.reset();
      }
    }
  }

  CaseRunner::Options options_for(const SizedCase& sized) const {
    const bool is_large = sized.size >= large_case;
    const bool investigates = is_large ? !has_failed() : !has_shown_a_fault();
    CaseRunner::Options options{
        {.investigates = investigates, .ends_at_race = is_large && !investigates},
        &sized == largest_};
    if (is_slow(sized) && largest_small_) options.last_round = Round::first;
    if (&sized == largest_small_) options.last_round = Round::few_inputs_changed;
    return options;
  }

  CaseRecord run_case(const SizedCase& sized, const Team& team) {
    // What the emulator lacks is often found out only at the end of its patience.
    const auto is_skipped = [](const CaseRecord& record) {
      return record.status == Judgement::skipped;
    };
    if (std::ranges::count_if(records_, is_skipped) >= most_workers_lost &&
        is_skipped(records_.back()))
      return runner_.skipped_record(sized, team, records_.back().why_skipped);
    try {
      if (head_start_ && &sized == largest_) return head_start_->take_record();
      return runner_.run(sized, team, options_for(sized));
    } catch (const Unavailable& unavailable) {
      if (records_.empty()) throw;
      return runner_.skipped_record(sized, team, phrase::obstacle(unavailable.what()));
    }
  }

  // A size is as long as a side in every case, and does not merely set others.
  Strings size_parameters(const CaseRecords& judged) const {
    Strings sizes;
    for (const auto& spec : subject_.lab->params) {
      const bool is_side = std::ranges::all_of(
          judged, [&](const CaseRecord& record) { return record.sides.contains(spec.name); });
      if (is_side && std::ranges::count(subject_.lab->params, spec.name, &ParamSpec::follows) == 0)
        sizes.push_back(spec.name);
    }
    return sizes;
  }

  bool comes_true(const Prediction& prediction) {
    try {
      const SizedCase sized =
          sized_cases(subject_,
                      {{.params = prediction.params, .shown = prediction.params, .group = ""}})
              .at(0);
      if (sized.size > largest_prediction) return false;
      const CaseRecord record = runner_.run(sized, prediction.team,
                                            {{.investigates = false,
                                              .last_round = Round::first,
                                              .ends_at_race = sized.size >= large_case}});
      return prediction.passes ? record.passed() : record.failed();
    } catch (const Error&) {
      return false;  // the lab has no such case
    } catch (const Unavailable&) {
      return false;
    }
  }

  void look_across_cases() {
    if (std::ranges::count(records_, Judgement::skipped, &CaseRecord::status) > 0) return;
    if (auto remainder = dropped_remainder(records_))
      records_[remainder->first].diagnoses.push_back(std::move(remainder->second));
    for (const Trait& trait : possible_traits(records_, size_parameters(records_))) {
      if (!std::ranges::all_of(trait.predictions, [&](const Prediction& prediction) {
            return comes_true(prediction);
          }))
        continue;
      examination_.trait = trait.diagnosis;
      return;
    }
  }

  // At the largest size that is right, since a small one may fairly be left to the host. Of code
  // that fails it is asked only where points hang on it.
  void require_gpu() {
    constexpr double least_size = 100;
    constexpr int most_tries = 3;
    std::vector<const CaseRecord*> passed;
    for (const CaseRecord& record : records_) {
      if (record.passed() &&
          (!has_failed() || (subject_.options.grading && record.sized.size >= least_size)))
        passed.push_back(&record);
    }
    std::ranges::stable_sort(passed, {},
                             [](const CaseRecord* record) { return record->sized.size; });
    if (passed.empty()) return;
    if (examination_.processor == Processor::emulator && settle_by_authors(*passed.back())) return;
    // A crash at one size must not hide it.
    for (int tries = 0; tries < most_tries && !passed.empty(); ++tries, passed.pop_back()) {
      const auto share = runner_.share_right_without_gpu(passed.back()->sized, passed.back()->team);
      if (!share) continue;
      if (auto diagnosis = diagnose_idle_call(*share, subject_.task.backend))
        examination_.general.push_back(*diagnosis);
      return;
    }
  }

  // In the largest case that is right, with the most threads. A library's work cannot be seen.
  void require_parallelism() {
    const CaseRecord* largest = nullptr;
    for (const CaseRecord& record : records_) {
      const bool counts = record.passed() && record.parallelism && record.team == teams_.back();
      if (counts && (!largest || record.sized.size > largest->sized.size)) largest = &record;
    }
    // Code may leave all but the large cases to one thread.
    if (!largest || largest->sized.size < largest_->size) return;
    if (has_failed() && !subject_.options.grading) return;
    const auto line_of = [&](const Frames& frames) { return runner_.line_of(frames); };
    if (auto diagnosis =
            diagnose_parallelism(*largest->parallelism, subject_.task.backend,
                                 largest->team.threads, line_of, ignored_directive_in(module_)))
      examination_.general.push_back(*diagnosis);
  }

  // False if who wrote the outputs leaves it open. The largest output is the one that counts.
  bool settle_by_authors(const CaseRecord& record) {
    if (record.authors.empty() || record.is_hidden()) return false;
    const evidence::Authorship& output =
        *std::ranges::max_element(record.authors, {}, &evidence::Authorship::bytes);
    // Its probes lie beyond a short result too.
    const Problem problem(subject_.lab, record.sized.test.params, subject_.lab->folder());
    if (!find_named(problem.buffers(), output.buffer)->length.empty()) return false;
    const Author author = author_of(output);
    if (author == Author::host)
      examination_.general.push_back(
          diagnose_hosts_work(output, runner_.line_of(output.uploaded.value_or(Frames()))));
    return author != Author::unknown;
  }

  const Subject& subject_;
  const Module& module_;
  Examination& examination_;
  CaseRecords& records_;
  const std::vector<SizedCase> cases_;
  const SizedCase *largest_ = nullptr, *largest_small_ = nullptr;  // of those that are shown
  const std::vector<Team> teams_;
  CaseRunner runner_;
  std::optional<HeadStart> head_start_;
};

// What is wrong with one function as a whole would void the cases of the others too.
void charge_to_its_cases(Examination& part) {
  const auto is_of_function = [](const Diagnosis& diagnosis) {
    return diagnosis.weight == Weight::fault &&
           (diagnosis.kind == Kind::not_on_gpu || diagnosis.kind == Kind::not_parallel);
  };
  const auto fault = std::ranges::find_if(part.general, is_of_function);
  if (fault == part.general.end()) return;
  for (CaseRecord& record : part.cases) {
    record.status = Judgement::failed;
    record.diagnoses.push_back(*fault);
  }
  std::erase_if(part.general, is_of_function);
}

// Each by itself, since what the failing cases share, or the largest shows, holds of one function.
void examine_functions(const Subject& subject, const Module& module, Examination& whole) {
  for (const std::string& function : subject.task.functions) {
    Task task = subject.task;
    for (auto* cases : {&task.cases, &task.classic}) {
      std::erase_if(*cases, [&](const TestCase& test) {
        return function_of(*subject.lab, test.params) != function;
      });
    }
    const Subject part_subject{subject.lab, task, subject.file, subject.machine, subject.options};
    Examination part{.processor = whole.processor};
    Examiner(part_subject, module, part).run();
    if (subject.task.functions.size() > 1) charge_to_its_cases(part);
    if (part.has_failed()) whole.trait = whole.has_failed() ? std::nullopt : part.trait;
    append(whole.cases, part.cases);
    append(whole.general, part.general);
    if (whole.has_run_out() && !subject.options.grading) return;
  }
}

bool may_be_another_programs_doing(const Examination& examination, const Machine& machine) {
  return examination.processor == Processor::gpu &&
         std::ranges::any_of(examination.cases, &CaseRecord::may_be_the_machine) &&
         !has_been_left_alone(GpuTurn(machine, 1).gpus(1), 0);
}

}  // namespace

Examination obstructed(Processor processor, const Obstacle& obstacle) {
  std::string reason = obstacle.reason;
  if (!reason.empty()) reason[0] = static_cast<char>(std::toupper(reason[0]));
  Diagnosis why{
      .kind = Kind::unavailable, .weight = Weight::warning, .seen = {phrase::obstacle(reason)}};
  if (!obstacle.fix.empty()) why.advice = {phrase::told(obstacle.fix)};
  return {.processor = processor, .obstacle = why};
}

Examination examine(const Subject& subject, const Module& module, Processor processor) {
  if (module.obstacle) return obstructed(processor, module.obstacle);
  Examination examination{
      .processor = processor, .compiled = !module.cached, .compiler_timed_out = module.timed_out};
  if (!module.file.empty()) {
    try {
      examine_functions(subject, module, examination);
    } catch (const Unavailable& unavailable) {
      return obstructed(processor, {.reason = unavailable.what(), .fix = ""});
    }
    if (may_be_another_programs_doing(examination, subject.machine))
      return obstructed(processor, {.reason = translatable("it ran out of time or memory while {}",
                                                           another_program_text),
                                    .fix = msgid("Check again once that has ended.")});
    if (const auto forbidden = forbidden_library_in(subject.task, module.file))
      examination.general.push_back(*forbidden);
  }
  append(examination.general, diagnose_build(subject, module));
  return examination;
}

}  // namespace gpulab
