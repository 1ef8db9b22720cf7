#include "check/collect/subject.hpp"

namespace gpulab {

double size_of(const Problem& problem) {
  double size = problem.flops();
  for (std::size_t b = 0; b < problem.buffers().size(); ++b)
    size += static_cast<double>(problem.elements(b));
  return size;
}

std::vector<SizedCase> sized_cases(const Subject& subject, const std::vector<TestCase>& cases) {
  constexpr std::uint64_t seeds_for_a_case = 4;
  std::vector<SizedCase> sized;
  for (std::size_t c = 0; c < cases.size(); ++c) {
    if (cases[c].hidden && !subject.options.grading) continue;
    const Problem problem(subject.lab, cases[c].params, subject.lab->folder());
    sized.push_back({.test = cases[c],
                     .size = size_of(problem),
                     .seed = subject.options.seed + seeds_for_a_case * c});
  }
  std::ranges::stable_sort(sized, {}, &SizedCase::size);
  return sized;
}

std::vector<Team> teams_for(const Subject& subject, Processor processor) {
  if (subject.task.backend == Backend::openmp)
    return {{.threads = 1},
            {.threads = 2},
            {.threads = 3},
            {.threads = processor == Processor::cpu ? std::max(7, subject.machine.cores + 1) : 7}};
  if (!subject.task.many_gpus) return {Team()};
  const int most = processor == Processor::emulator ? subject.options.most_gpus
                                                    : static_cast<int>(subject.machine.gpus.size());
  std::vector<Team> teams;
  for (int gpus = 1; gpus <= most; ++gpus) {
    if (gpus <= 4 || gpus == most) teams.push_back({.gpus = gpus});
  }
  return teams;
}

Recipe recipe_for(const Subject& subject, Purpose purpose, const Machine& machine) {
  return {.interface = subject.lab->interface_of(subject.task),
          .spec = subject.task,
          .source = subject.file,
          .purpose = purpose,
          .machine = machine,
          .defines = subject.options.defines,
          .cache = subject.options.cache,
          .confine = subject.options.confine};
}

}  // namespace gpulab
