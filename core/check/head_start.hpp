// The largest case takes about as long on the emulator as all the others. So it is begun at once,
// in a worker of its own, in the hope that the others pass.
#pragma once

#include <future>
#include <thread>

#include "check/case_runner.hpp"

namespace gpulab {

class HeadStart {
 public:
  // The case is given up if its record is never asked for.
  HeadStart(const Subject& subject, const Module& module, const SizedCase& sized, const Team& team,
            const CaseRunner::Options& options);

  // Waits for it, and throws what CaseRunner::run does.
  CaseRecord take_record() { return record_.get(); }

 private:
  std::future<CaseRecord> record_;
  std::jthread thread_;
};

}  // namespace gpulab
