#include "check/trial.hpp"

#include <cstring>

#include "base/interrupt.hpp"
#include "base/units.hpp"
#include "check/cells.hpp"
#include "check/faults.hpp"
#include "check/rules.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

bool is_fault(const Finding& finding) {
  return finding.severity == Severity::error && finding.insight == Insight::fault;
}

class CaseTrial {
 public:
  explicit CaseTrial(const CaseSetup& setup) : s_(setup) {}

  CaseResult run() {
    try {
      if (passes(0)) {
        first_answer_ = outputs();
        passes(1);
      }
    } catch (const Death& death) {
      result_.worker_lost = true;
      if (result_.errors.empty()) judge_death(death);
    }
    std::ranges::stable_sort(result_.errors, std::greater(), &Finding::insight);
    return std::move(result_);
  }

  bool right_without_gpu() {
    const bool on_gpu = s_.processor == Processor::gpu;
    try {
      fill(2);
      if (on_gpu) {
        const CallResult traced = call({.whole = true, .trace = true});
        if (!traced.no_trace.empty())
          return false;  // a library's kernels could not be told from none
        if (!ran_a_kernel(traced.timeline)) return true;
        fill(3);
      }
      const CallResult idle = call({.whole = true, .trace = on_gpu, .suppress = true});
      return idle.gpu_error.empty() && !ran_a_kernel(idle.timeline) &&
             verify_whole(s_.workload).fault.empty();
    } catch (const Death&) {
      return false;  // it noticed
    }
  }

 private:
  // A lab with no input buffer has its parameters moved instead.
  void fill(std::uint64_t round) {
    s_.problem.jitter(round == 0 ? 0 : s_.seed + round);
    s_.workload.refill(s_.seed + round);
  }

  CallResult call(const CallOptions& options) {
    throw_if_interrupted();
    return s_.worker.call(s_.problem, Json::object(), options);
  }

  std::string outputs() const {
    std::string bytes;
    for (std::size_t b = 0; b < s_.problem.lab().buffers.size(); ++b) {
      if (is_output(s_.problem.lab().buffers[b].role))
        bytes.append(reinterpret_cast<const char*>(s_.workload.data(b)), s_.problem.bytes(b));
    }
    return bytes;
  }

  // Sorts what was seen into errors and remarks. A sure fault leaves no room for guesses.
  void take(const Observed& seen, bool is_wrong) {
    result_.unsupported = seen.unsupported;
    append(result_.libraries, seen.libraries);
    const bool faulty = std::ranges::any_of(seen.findings, is_fault);
    for (Finding finding : seen.findings) {
      if (finding.severity == Severity::error && faulty && !is_fault(finding)) continue;
      if (finding.severity == Severity::error && !faulty && !is_wrong)
        finding.severity = Severity::warning;
      auto& list = finding.severity == Severity::error ? result_.errors : result_.remarks;
      const bool repeats =
          &list == &result_.errors && std::ranges::count(list, finding.kind, &Finding::kind) > 0;
      if (!repeats && list.size() < (&list == &result_.errors ? 2 : 50))
        list.push_back(std::move(finding));
    }
  }

  // The emulator ends a process itself, and so does code that checks for errors.
  void judge_death(const Death& death) {
    take(observe(death.events, s_.lines), true);
    const bool explained = !result_.errors.empty() &&
                           (death.cause == Death::Cause::exit || is_fault(result_.errors[0]));
    if (!explained && result_.unsupported.empty())
      result_.errors.push_back(explain_death(death, s_.problem, s_.lines));
  }

  bool passes(std::uint64_t round) {
    fill(round);
    const CallResult called = call({.whole = true, .watch = true});
    const Observed seen = observe(called.events, s_.lines);
    result_.worker_lost = !called.gpu_error.empty();
    append(result_.libraries, called.libraries);
    const std::string fault =
        result_.worker_lost ? called.gpu_error : verify_whole(s_.workload).fault;
    take(seen, !fault.empty());
    if (!result_.errors.empty() && is_fault(result_.errors[0])) return false;
    if (const auto trespass = fault.empty() && !called.late
                                  ? std::nullopt
                                  : explain_trespass(called, s_.workload, seen)) {
      result_.errors = {*trespass};
    } else if (!fault.empty()) {
      explain_output(fault, seen, round);
    } else if (s_.must_use_all_gpus && std::ssize(seen.busy_devices) < s_.gpus &&
               !seen.busy_devices.empty()) {
      result_.errors = {idle_gpus(seen)};
    }
    return result_.errors.empty();
  }

  Finding idle_gpus(const Observed& seen) const {
    Finding finding{
        Severity::error, "idle-gpus",
        fmt::format(
            "The result is right, but all the work ran on {} of the {} GPUs: GPU {}.",
            seen.busy_devices.size() == 1 ? "one" : std::to_string(seen.busy_devices.size()),
            s_.gpus, join(seen.busy_devices)),
        "The current device is per thread: each host thread starts on GPU 0, whatever another has "
        "set."};
    if (!seen.launches.empty()) finding.place = seen.launches[0].place;
    return finding;
  }

  void explain_output(const std::string& fault, const Observed& seen, std::uint64_t round) {
    Finding finding{Severity::error,  "mismatch", fault, "", {},
                    Insight::mismatch};  // from the lab's own judge
    const auto& buffers = s_.problem.lab().buffers;
    for (std::size_t b = 0; b < buffers.size() && s_.to_beat < Insight::wrong_size; ++b) {
      if (!is_output(buffers[b].role) || buffers[b].reference == Parts::none) continue;
      const Comparison output(s_.workload, b);
      if (output.bad.empty()) continue;
      finding = explain({s_.workload, output, seen, s_.task.backend == Backend::cuda,
                         s_.task.memory, s_.threads, s_.gpus});
      if (finding.kind != "unwritten") finding.cells = cells_text(output);
      if (output.is_grid() && output.size() > 1 && finding.kind != "unwritten" &&
          finding.insight >= s_.to_beat)
        result_.picture = difference_picture(output);
      break;
    }
    if (!result_.errors.empty() && finding.insight < Insight::suspect)
      finding.hint.clear();  // what was seen beats a guess
    result_.errors.push_back(finding);
    if (finding.insight < Insight::cause && s_.to_beat < Insight::cause)
      look_further(result_.errors.back(), round);
  }

  // Causes that only more calls can show.
  void look_further(Finding& finding, std::uint64_t round) {
    const auto explain_as = [&](const char* kind, const char* what, const char* hint) {
      std::tie(finding.kind, finding.hint, finding.insight) =
          std::tuple{kind, hint, Insight::cause};
      finding.message = fmt::format("{}\n{}", what, lines_of(finding.message).back());
    };
    const std::string answer = outputs();
    if (round > 0 && answer == first_answer_) {
      explain_as("stale",
                 "The first call is right, and the second gives the same answer for new inputs.",
                 "Likely cause: something is computed or copied only once, and kept.");
      return;
    }
    fill(round);
    s_.workload.zero_outputs();
    if (!call({.whole = true}).gpu_error.empty()) throw Death();
    const bool right_from_zeros = verify_whole(s_.workload).fault.empty();
    fill(round);
    if (!call({.whole = true}).gpu_error.empty()) throw Death();
    if (outputs() != answer && !std::ranges::count(std::array{"unwritten", "nan"}, finding.kind)) {
      explain_as("varies", "The result changes from call to call, on the same inputs.",
                 "Likely cause: a race between threads, or a value that is left over from the call "
                 "before.");
    } else if (right_from_zeros) {
      explain_as(
          "uses-old-output",
          "The result depends on what the output held before: it is right only if that was zeros.",
          "Likely cause: the code adds to the output and never sets it. An output starts out "
          "undefined.");
    } else if (round > 0) {
      explain_as("second-call", "The first call is right, and the second is not.",
                 "Likely cause: a static or global variable keeps its value from the call before.");
    }
  }

  const CaseSetup& s_;
  CaseResult result_;
  std::string first_answer_;
};

}  // namespace

CaseResult try_case(const CaseSetup& setup) { return CaseTrial(setup).run(); }

bool is_right_without_gpu(const CaseSetup& setup) { return CaseTrial(setup).right_without_gpu(); }

}  // namespace gpulab
