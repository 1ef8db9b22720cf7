#include "check/collect/trial.hpp"

#include "base/interrupt.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

using Depth = Scrutiny::Depth;

// A lab with no input buffer has its parameters moved instead.
void fill_for(CaseBuffers& buffers, Round round) {
  const std::uint64_t seed = buffers.seed + static_cast<std::uint64_t>(round);
  buffers.problem.jitter(round == Round::first ? 0 : seed);
  buffers.workload.refill(seed);
}

// Those in which each place has its right value.
std::vector<std::size_t> outputs_with_a_reference(const Problem& problem) {
  std::vector<std::size_t> outputs = outputs_in_order(problem);
  std::erase_if(outputs, [&](std::size_t b) {
    return problem.buffers()[b].reference == Parts::none || problem.buffers()[b].any_order;
  });
  return outputs;
}

// Without padding, and without what lies beyond an output's length.
std::string bytes_of_outputs(const CaseBuffers& buffers) {
  const Workload& workload = buffers.workload;
  std::string bytes;
  for (const std::size_t b : outputs_in_order(buffers.problem)) {
    const BufferSpec& spec = workload.problem().buffers()[b];
    const std::size_t length = workload.length_of(b).value_or(0);
    const auto* data = reinterpret_cast<const char*>(workload.data(b));
    if (!spec.has_padding()) bytes.append(data, length * spec.element_bytes);
    for (std::size_t i = 0; spec.has_padding() && i < length; ++i) {
      for (const Field& field : spec.fields)
        bytes.append(data + i * spec.element_bytes + field.offset, size_of(field.element));
    }
  }
  return bytes;
}

// Right code may give another order each time, and with atomics other last digits.
bool has_changed_since(const Workload& workload, const Comparison& earlier) {
  if (workload.length_of(earlier.buffer) != earlier.size()) return true;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const double value = earlier.spec.value_at(workload.data(earlier.buffer), i, earlier.field);
    if (std::abs(value - earlier.got[i]) > 2 * earlier.allowed[i]) return true;
  }
  return false;
}

std::optional<Trespass> find_trespass(const Workload& workload) {
  const auto& specs = workload.problem().buffers();
  for (std::size_t b = 0; b < specs.size(); ++b) {
    Trespass trespass{.buffer = b, .outside = workload.stray_writes(b)};
    if (specs[b].role == Role::in) trespass.changed_input = workload.first_changed(b);
    if (trespass.outside || trespass.changed_input) return trespass;
  }
  return std::nullopt;
}

std::shared_ptr<const Comparison> first_wrong_output(const Workload& workload) {
  for (const std::size_t b : outputs_with_a_reference(workload.problem())) {
    auto output = std::make_shared<const Comparison>(workload, b);
    if (!output->bad.empty()) return output;
  }
  return nullptr;
}

// Not the first, which with several host threads may be another on each run.
std::optional<evidence::Sampling> widest_sample(const evidence::Events& events) {
  const auto samples = evidence::all_of_type<evidence::Sampling>(events);
  if (samples.empty()) return std::nullopt;
  return std::ranges::max(samples, {}, [](const evidence::Sampling& sample) {
    return std::pair{sample.checked_blocks, sample.blocks};
  });
}

// An element that was right before the call says nothing of who computed it.
double share_right(const Workload& workload) {
  if (verify_whole(workload).fault.empty()) return 1;
  double right = 0, counted = 0;
  for (const std::size_t b : outputs_with_a_reference(workload.problem())) {
    const Comparison output(workload, b);
    if (output.size() == 0) continue;
    // Nor does one value all over, as when the host clears the output first.
    const double background = output.got[output.size() / 2];
    for (std::size_t i = 0; i < output.size(); ++i) {
      const bool is_right = output.marks[i] == Mark::right;
      if (output.marks[i] == Mark::either || (is_right && output.got[i] == background)) continue;
      right += is_right ? 1 : 0;
      ++counted;
    }
  }
  return counted == 0 ? 0 : right / counted;
}

}  // namespace

Worker& Trials::worker_for(const Team& team) {
  if (worker_ && team == team_) return *worker_;
  // The emulator has limits in steps. Its clock is for code that sleeps, and for unchecked blocks.
  const double timeout =
      processor_ == Processor::emulator ? 2 * subject_.task.timeout + 20 : subject_.task.timeout;
  const int gpus = std::max(1, team.gpus);
  team_ = team;
  if (processor_ == Processor::gpu && !turn_)
    turn_.emplace(subject_.machine, std::max(1, teams_for(subject_, processor_).back().gpus));
  worker_.emplace(
      WorkerSetup{.module = module_,
                  .processor = processor_,
                  .memory = processor_ == Processor::cpu ? Memory::host : subject_.task.memory,
                  .threads = team.threads > 0 ? team.threads : std::max(4, gpus),
                  .gpus = gpus,
                  .turn = turn_ ? &*turn_ : nullptr,
                  .timeout = timeout,
                  .confine = subject_.options.confine,
                  .while_waiting = [this] { throw_if_given_up(); }},
      arena_);
  worker_->load();
  return *worker_;
}

void Trials::throw_if_given_up() const {
  if (stop_.stop_requested()) throw Unavailable("the case was given up");
}

void Trials::lose_worker() {
  worker_.reset();
  ++workers_lost_;
}

CallResult Trials::call(const Problem& problem, Depth depth, CallOptions options) {
  throw_if_interrupted();
  throw_if_given_up();
  options.scrutiny.depth = depth;
  options.scrutiny.work = size_of(problem);
  options.scrutiny.seconds = subject_.task.timeout;
  options.scrutiny.seed = subject_.options.seed;
  return worker_->call(problem, Json::object(), options);
}

void Trials::try_round(CaseBuffers& buffers, Round round, Depth depth, CaseEvidence& evidence) {
  append(evidence.earlier_events, std::exchange(evidence.events, {}));
  evidence.round = round;
  std::vector<Range> changed;
  if (round == Round::few_inputs_changed) {
    changed = buffers.workload.vary(buffers.seed);
  } else {
    fill_for(buffers, round);
  }
  CallResult result = call(buffers.problem, depth, {.whole = true, .watch = true});
  evidence.events = std::move(result.events);
  evidence.gpu_error = result.gpu_error;
  evidence.output_changed_late = result.late;
  append(evidence.libraries, result.libraries);
  if (!result.gpu_error.empty()) return;
  evidence.fault = changed.empty() ? verify_whole(buffers.workload).fault
                                   : verify_ranges(buffers.workload, changed);
}

// The emulator runs blocks from first to last, and a GPU in any order. That shows in what atomics
// return. Only a wrong output counts: a block may be waiting for one that a GPU would run beside
// it.
std::string Trials::fault_in_reverse(CaseBuffers& buffers) {
  fill_for(buffers, Round::first);
  try {
    const CallResult result =
        call(buffers.problem, Depth::brief, {.whole = true, .scrutiny = {.reverses_blocks = true}});
    if (result.gpu_error.empty()) return verify_whole(buffers.workload).fault;
  } catch (const Death&) {  // NOLINT(bugprone-empty-catch): as above
  }
  can_reverse_ = false;
  lose_worker();
  return "";
}

std::optional<Repeats> Trials::repeat(CaseBuffers& buffers, const CaseEvidence& wrong) {
  const Round round = wrong.round;
  const auto returns = [&] {
    return call(buffers.problem, Depth::thorough, {.whole = true}).gpu_error.empty();
  };
  const auto is_right = [&] { return verify_whole(buffers.workload).fault.empty(); };
  const auto make_calls = [&]() -> std::optional<Repeats> {
    fill_for(buffers, round);
    buffers.workload.zero_outputs();
    if (!returns()) return std::nullopt;
    const bool was_right = is_right();
    const bool has_zeroed =
        std::ranges::count(buffers.problem.buffers(), Role::out, &BufferSpec::role) > 0;
    Repeats repeats{.is_right_from_zeros = was_right && has_zeroed};

    fill_for(buffers, round);
    if (!returns()) return std::nullopt;
    const bool differs =
        wrong.output ? has_changed_since(buffers.workload, *wrong.output) : is_right();
    repeats.varies = differs || (was_right && !has_zeroed);
    if (round == Round::first) return repeats;

    worker_.reset();
    worker_for(team_).bind(buffers.workload.slots());
    fill_for(buffers, round);
    if (!returns()) return std::nullopt;
    repeats.is_wrong_as_first_call = !is_right();
    return repeats;
  };
  try {
    if (const auto repeats = make_calls()) return repeats;
  } catch (const Death&) {  // NOLINT(bugprone-empty-catch): the wrong output is what is reported
  }
  lose_worker();
  return std::nullopt;
}

CaseEvidence Trials::try_rounds(CaseBuffers& buffers, const Team& team, const TrialOptions& options,
                                Depth depth) {
  CaseEvidence evidence{.died_outside_function = true};
  std::string first_answer;
  try {
    worker_for(team).bind(buffers.workload.slots());
    evidence.died_outside_function = false;
    try_round(buffers, Round::first, depth, evidence);
    evidence.sampling = widest_sample(evidence.events);
    evidence.authors = evidence::all_of_type<evidence::Authorship>(evidence.events);
    if (const auto* seen = evidence::first_of_type<evidence::Parallelism>(evidence.events))
      evidence.parallelism = *seen;
    // What later calls add is the state that the first has left, and a few blocks show that.
    if (depth != Depth::whole) depth = Depth::brief;
    if (options.last_round > Round::first) first_answer = bytes_of_outputs(buffers);
    for (const Round round : {Round::second, Round::few_inputs_changed}) {
      if (round <= options.last_round && !evidence.went_wrong())
        try_round(buffers, round, depth, evidence);
    }
    const auto* totals = evidence::first_of_type<evidence::Totals>(evidence.events);
    const bool may_depend_on_order = totals && totals->may_depend_on_order && can_reverse_;
    if (may_depend_on_order && evidence.round > Round::first && !evidence.went_wrong())
      evidence.fault_in_reverse = fault_in_reverse(buffers);
  } catch (const Death& death) {
    evidence.events = death.events;
    evidence.death = death;
  }
  if (worker_) evidence.printed = worker_->take_output();
  if (evidence.death || !evidence.gpu_error.empty()) lose_worker();
  if (evidence.fault.empty() || evidence.round == Round::few_inputs_changed ||
      !options.investigates)
    return evidence;

  evidence.trespass = find_trespass(buffers.workload);
  if (evidence.trespass) return evidence;
  evidence.output = first_wrong_output(buffers.workload);
  evidence.repeats_first_answer =
      evidence.round == Round::second && bytes_of_outputs(buffers) == first_answer;
  if (size_of(buffers.problem) < large_case) evidence.repeats = repeat(buffers, evidence);
  if (worker_) worker_->take_output();
  return evidence;
}

// Blocks that ran unchecked tell nothing, and side by side they may give another wrong answer each
// time. So a sampled call that goes wrong is made again, with all its blocks in turn, and one that
// is expected to is made so at once.
CaseEvidence Trials::try_case(CaseBuffers& buffers, const Team& team, const TrialOptions& options) {
  if (options.expects_wrong_output) {
    CaseEvidence whole = try_rounds(buffers, team, options, Depth::whole);
    if (whole.output) return whole;
  }
  if (options.ends_at_race) return try_rounds(buffers, team, options, Depth::until_race);
  CaseEvidence evidence = try_rounds(buffers, team, options, Depth::thorough);
  const bool was_sampled = evidence::first_of_type<evidence::Sampling>(evidence.events) != nullptr;
  if (!was_sampled || !evidence.went_wrong() || !options.investigates) return evidence;
  CaseEvidence closer = try_rounds(buffers, team, options, Depth::whole);
  return closer.went_wrong() ? closer : evidence;
}

CaseEvidence Trials::try_dry(const SizedCase& sized, const Team& team) {
  const Problem problem(subject_.lab, sized.test.params, subject_.lab->folder());
  CaseEvidence evidence;
  try {
    worker_for(team).bind_dry(slots_for(problem));
    CallResult result = call(problem, Depth::dry, {});
    evidence.events = std::move(result.events);
    evidence.gpu_error = result.gpu_error;
  } catch (const Death& death) {
    evidence.events = death.events;
    evidence.death = death;
  }
  if (evidence.went_wrong()) lose_worker();
  return evidence;
}

std::optional<double> Trials::share_right_without_gpu(CaseBuffers& buffers, const Team& team) {
  const bool on_gpu = processor_ == Processor::gpu;
  std::optional<double> share;
  try {
    worker_for(team).bind(buffers.workload.slots());
    fill_for(buffers, Round::few_inputs_changed);
    const CallResult idle =
        call(buffers.problem, Depth::brief, {.whole = true, .trace = on_gpu, .suppress = true});
    // A library's kernels cannot be left out, and without a trace they cannot be told from none.
    const bool has_run_something =
        ran_a_kernel(idle.timeline) ||
        (on_gpu && !idle.no_trace.empty() && !subject_.task.libraries.empty());
    share = has_run_something || !idle.gpu_error.empty() ? 0 : share_right(buffers.workload);
  } catch (const Death&) {
    // It may have noticed, or may hide behind the crash. What it left in the outputs still counts.
    if (const double left = share_right(buffers.workload); left > 0) share = left;
  }
  worker_.reset();
  return share;
}

}  // namespace gpulab
