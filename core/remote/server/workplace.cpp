#include "remote/server/workplace.hpp"

#include "base/units.hpp"
#include "course/workspace.hpp"
#include "runner/workload.hpp"

namespace gpulab::remote {

const LabPointer& Workplace::lab() const {
  if (!offered_lab) throw Error("the job names no lab");
  return offered_lab;
}

Task Workplace::task_named(const std::string& name) const {
  return Workspace{.lab = lab(), .tasks = require_lab_file(lab()).tasks}.task_named(name);
}

void Workplace::hand_back(const fs::path& file) const {
  line.send(OutputFile{file.filename()}, read_file(file));
  fs::remove(file);
}

void Workplace::require_own_account(const std::string& what) const {
  if (!terms.is_own_account)
    throw Error("{} needs an account of your own, and this key is one of a class's", what);
}

void Workplace::require_room_for(const Json& params, const fs::path& base) const {
  if (terms.is_own_account) return;
  const double needed = Workload::bytes_needed(Problem(lab(), params, base)),
               allowed = 1e9 * terms.limits.gigabytes;
  if (needed > allowed)
    throw Error("{} needs {} of memory, and this server's limit is {}", format_params(params),
                format_bytes(needed), format_bytes(allowed));
}

}  // namespace gpulab::remote
