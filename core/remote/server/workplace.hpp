// All that a job has on the far end once its files have come.
#pragma once

#include "base/files_root.hpp"
#include "config/lab_file.hpp"
#include "remote/server/line.hpp"
#include "remote/server/terms.hpp"

namespace gpulab::remote {

struct Workplace {
  Line& line;
  const Terms& terms;
  fs::path root;  // stands for the other machine's
  LabPointer offered_lab = {};
  // Empty on the user's own account. Else nothing of a job is kept, not even its builds.
  fs::path cache = {};
  Confine confine = {};

  fs::path path_of(const Path& theirs) const { return path_from(root, theirs.value); }
  const LabPointer& lab() const;
  Task task_named(const std::string& name) const;
  void tell(const std::string& text) const { line.send(Notice{text}); }
  // It is deleted here.
  void hand_back(const fs::path& file) const;

  // These throw where a class's terms forbid it. `what` is "--slurm".
  void require_own_account(const std::string& what) const;
  void require_room_for(const Json& params, const fs::path& base) const;
};

void perform(const DoctorJob& job, const Workplace& place);
void perform(const CheckJob& job, const Workplace& place);
void perform(const RunJob& job, const Workplace& place);
void perform(const ProfileJob& job, const Workplace& place);

}  // namespace gpulab::remote
