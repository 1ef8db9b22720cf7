#include "base/translation.hpp"
#include "check/check.hpp"
#include "remote/server/workplace.hpp"

namespace gpulab::remote {

void perform(const CheckJob& job, const Workplace& place) {
  constexpr int most_emulated_gpus = 8;
  // It starts the worker as a process of its own, which the sandbox forbids.
  if (job.sanitize) place.require_own_account("--sanitize");
  const CheckOptions options{.on = job.on,
                             .sanitize = job.sanitize,
                             .seed = job.seed,
                             .most_gpus = std::clamp(job.most_gpus, 1, most_emulated_gpus),
                             .pictures = place.path_of(job.pictures),
                             .cache = place.cache,
                             .confine = place.confine};
  const LanguageScope senders(job.language);
  const Machine machine = probe_machine();
  for (std::size_t f = 0; f < job.files.size(); ++f) {
    const Task task = place.task_named(job.files[f].task);
    const fs::path file = place.path_of(job.files[f].file);
    place.line.send(Progress{.done = f,
                             .total = job.files.size(),
                             .label = translatable("checking {}", file.filename().string())});
    const TaskReport report = check_file({place.lab(), task, file, machine, options});
    for (const Finding& finding : report.findings) {
      if (!finding.picture.empty() && fs::exists(finding.picture)) place.hand_back(finding.picture);
    }
    place.line.send(verdict_from(report));
  }
}

}  // namespace gpulab::remote
