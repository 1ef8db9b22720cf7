#include "check/head_start.hpp"

namespace gpulab {

HeadStart::HeadStart(const Subject& subject, const Module& module, const SizedCase& sized,
                     const Team& team, const CaseRunner::Options& options) {
  std::packaged_task<CaseRecord(std::stop_token)> task(
      [&subject, &module, sized, team, options](const std::stop_token& stop) {
        return CaseRunner(subject, module, Processor::emulator, stop).run(sized, team, options);
      });
  record_ = task.get_future();
  thread_ = std::jthread(std::move(task));
}

}  // namespace gpulab
