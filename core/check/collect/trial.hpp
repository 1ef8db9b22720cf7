// Calls a module's function, and gathers what happened. It passes no judgement.
#pragma once

#include <stop_token>

#include "check/collect/comparison.hpp"
#include "check/collect/subject.hpp"

namespace gpulab {

// A buffer of the lab's that was written where it may not be.
struct Trespass {
  std::size_t buffer = 0;
  std::optional<std::pair<std::int64_t, std::int64_t>> outside = {};  // the nearest and farthest
  std::optional<std::size_t> changed_input = {};
};

// What more calls on the same inputs gave, after a wrong one.
struct Repeats {
  bool varies = false, is_right_from_zeros = false;
  bool is_wrong_as_first_call = false;  // of a new process, so no earlier call is to blame
};

enum class Round : std::uint8_t { first, second, few_inputs_changed };

// Of the last call that was made: the first that went wrong, if any did.
struct CaseEvidence {
  Round round = Round::first;
  evidence::Events events = {}, earlier_events = {};
  // Of the first call, which is the most closely checked and changes all of the outputs.
  std::optional<evidence::Sampling> sampling = {};
  std::vector<evidence::Authorship> authors = {};
  std::optional<evidence::Parallelism> parallelism = {};
  Strings libraries = {};
  std::string printed = {};

  std::optional<Death> death = {};
  bool died_outside_function = false;
  std::string gpu_error = {};
  bool output_changed_late = false;

  std::string fault = {};  // in the verifier's words, or in those of the lab's own judge
  std::optional<Trespass> trespass = {};
  std::shared_ptr<const Comparison> output = {};  // the first that is wrong
  bool repeats_first_answer = false;
  std::optional<Repeats> repeats = {};
  std::string fault_in_reverse = {};  // of a right case, once its blocks run from last to first

  bool went_wrong() const {
    return death || !gpu_error.empty() || output_changed_late || !fault.empty() ||
           !fault_in_reverse.empty();
  }
};

struct TrialOptions {
  bool investigates = true;  // whether a wrong output is worth a close look and more calls
  Round last_round = Round::second;
  bool expects_wrong_output = false;
  bool ends_at_race = false;  // where all that is asked is whether the case fails
};

// A case's buffers. After a trial they still hold the inputs of its last call.
struct CaseBuffers {
  CaseBuffers(const Subject& subject, const SizedCase& sized, Arena& arena)
      : problem(subject.lab, sized.test.params, subject.lab->folder()),
        workload(problem, arena),
        seed(sized.seed) {}

  Problem problem;
  Workload workload;
  std::uint64_t seed;
};

// It keeps one worker for as long as that lives and the team stays the same. Each may throw
// Unavailable.
class Trials {
 public:
  // Once `stop` is asked for, a call ends in Unavailable.
  Trials(const Subject& subject, fs::path module, Processor processor, std::stop_token stop = {})
      : subject_(subject),
        module_(std::move(module)),
        processor_(processor),
        stop_(std::move(stop)) {}

  Arena& arena() { return arena_; }
  int workers_lost() const { return workers_lost_; }

  CaseEvidence try_case(CaseBuffers& buffers, const Team& team, const TrialOptions& options);
  // On the emulator, at any size: a call that moves no data.
  CaseEvidence try_dry(const SizedCase& sized, const Team& team);
  // The share of the outputs that is right when nothing runs on the GPU. None if that cannot be
  // told.
  std::optional<double> share_right_without_gpu(CaseBuffers& buffers, const Team& team);

 private:
  Worker& worker_for(const Team& team);
  void throw_if_given_up() const;
  void lose_worker();
  CallResult call(const Problem& problem, Scrutiny::Depth depth, CallOptions options);
  CaseEvidence try_rounds(CaseBuffers& buffers, const Team& team, const TrialOptions& options,
                          Scrutiny::Depth depth);
  void try_round(CaseBuffers& buffers, Round round, Scrutiny::Depth depth, CaseEvidence& evidence);
  std::string fault_in_reverse(CaseBuffers& buffers);
  std::optional<Repeats> repeat(CaseBuffers& buffers, const CaseEvidence& wrong);

  const Subject& subject_;
  fs::path module_;
  Processor processor_;
  std::stop_token stop_;
  Arena arena_;
  std::optional<GpuTurn> turn_;  // it outlives the worker
  std::optional<Worker> worker_;
  Team team_;
  int workers_lost_ = 0;
  bool can_reverse_ = true;  // until blocks in reverse have waited in vain, which takes long
};

}  // namespace gpulab
