#include "check/faults.hpp"

#include <csignal>

#include "base/units.hpp"

namespace gpulab {
namespace {

std::string outside_text(const Problem& problem, std::size_t buffer, std::int64_t element) {
  return fmt::format("{}[{}], {} its {}", problem.lab().buffers[buffer].name, element,
                     element < 0 ? "before the start of" : "past the end of",
                     plural(static_cast<std::int64_t>(problem.elements(buffer)), "element"));
}

void explain_crash(const Death& death, const Problem& problem, Finding& finding) {
  if (death.ending.signal == SIGFPE) finding.hint = "Likely cause: an integer is divided by zero.";
  if (death.ending.signal == SIGABRT)
    finding.hint =
        "Likely cause: a failed assertion, an exception that nothing catches, or a write past a "
        "block from malloc.";
  if (death.ending.signal != SIGSEGV && death.ending.signal != SIGBUS) return;
  if (death.buffer && *death.buffer < problem.lab().buffers.size()) {
    const BufferSpec& spec = problem.lab().buffers[*death.buffer];
    const std::int64_t element = death.offset / static_cast<std::int64_t>(size_of(spec.element));
    const bool inside = element >= 0 && std::cmp_less(element, problem.elements(*death.buffer));
    finding.kind = inside ? "device-pointer" : "out-of-bounds";
    finding.message +=
        inside ? fmt::format("\nThe host used {}, which is on the GPU.", spec.name)
               : fmt::format("\nIt used {}.", outside_text(problem, *death.buffer, element));
    finding.hint = inside ? "In this task the buffers are on the GPU already: use them in a kernel."
                          : "Check the index and the loop's bounds.";
    return;
  }
  finding.hint = death.offset >= 0 && death.offset < 1 << 24
                     ? "Likely cause: a null pointer."
                     : "Likely cause: an index far outside its array, freed memory, or a GPU's "
                       "pointer used on the host.";
}

Finding gpu_fault(const std::string& error, const Observed& seen) {
  Finding finding{Severity::error, "gpu-fault",
                  fmt::format("The GPU stopped with an error: {}.", error)};
  if (mentions(error, "illegal memory"))
    finding.hint =
        "Likely cause: the kernel reads or writes host memory, freed memory, or far outside its "
        "buffers.";
  if (mentions(error, "misaligned"))
    finding.hint =
        "Likely cause: a pointer is cast to a vector type at an offset that is no multiple of the "
        "vector.";
  if (seen.launches.empty()) return finding;
  finding.message += '\n' + seen.launches.back().text() + '.';
  finding.place = seen.launches.back().place;
  return finding;
}

}  // namespace

Finding explain_death(const Death& death, const Problem& problem, SourceLines& lines) {
  Finding finding{Severity::error, "crash", death.text(), "", lines.find(death.frames)};
  finding.message[0] = static_cast<char>(std::toupper(finding.message[0]));
  finding.message += finding.place ? fmt::format(", at {}.", finding.place->text()) : ".";
  switch (death.cause) {
    case Death::Cause::timeout:
      std::tie(finding.kind, finding.hint) =
          std::pair{"timeout",
                    "Likely cause: a loop whose condition never turns false, or a wait for what "
                    "never comes."};
      break;
    case Death::Cause::stack_overflow:
      std::tie(finding.kind, finding.hint) =
          std::pair{"stack-overflow",
                    "Likely cause: a large local array, or recursion without end. Put large arrays "
                    "on the heap."};
      break;
    case Death::Cause::exit:
      std::tie(finding.kind, finding.hint) = std::pair{
          "exit",
          "The function must return. If it gave up on an error, what it printed may say why."};
      break;
    case Death::Cause::crash: explain_crash(death, problem, finding); break;
  }
  return finding;
}

std::optional<Finding> explain_trespass(const CallResult& result, const Workload& workload,
                                        const Observed& seen) {
  if (!result.gpu_error.empty()) return gpu_fault(result.gpu_error, seen);
  const Problem& problem = workload.problem();
  const SeenLaunch* launch = seen.launches.empty() ? nullptr : &seen.launches.back();
  for (std::size_t b = 0; b < problem.lab().buffers.size(); ++b) {
    const BufferSpec& spec = problem.lab().buffers[b];
    if (const auto stray = workload.stray_writes(b)) {
      return Finding{
          Severity::error, "out-of-bounds",
          fmt::format(
              "It wrote {}{}.{}", outside_text(problem, b, stray->first),
              stray->second == stray->first ? "" : fmt::format(", and on to [{}]", stray->second),
              launch ? '\n' + launch->text() + '.' : ""),
          "Likely cause: a bound is too large, or threads beyond the edge of the data are not "
          "stopped.",
          launch ? launch->place : std::nullopt};
    }
    if (const auto changed = spec.role == Role::in ? workload.first_changed(b) : std::nullopt) {
      return Finding{
          Severity::error, "input-changed",
          fmt::format("An input was changed: {} is not what it was before the call.",
                      problem.element_name(b, *changed)),
          fmt::format("{} belongs to the caller, and holds the data already. Only read it.",
                      spec.name)};
    }
  }
  if (!result.late) return std::nullopt;
  return Finding{
      Severity::error, "not-waited",
      "Work was still running when the function returned: the output changed after that.",
      "The result must be complete when it returns. Wait for every stream or queue first."};
}

}  // namespace gpulab
