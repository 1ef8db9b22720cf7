#include "remote/checkup.hpp"

#include "base/translation.hpp"
#include "course/grading/judging/sandbox.hpp"
#include "machine/peaks.hpp"

namespace gpulab {

Checkup check_up(bool peaks) {
  Checkup checkup{.machine = probe_machine()};
  if (peaks) add_peaks(checkup.machine, GpuTurn(checkup.machine, 1), true);
  checkup.abilities = diagnose(checkup.machine);
  checkup.abilities.push_back(
      {.name = msgid("sandbox"), .detail = "bubblewrap", .obstacle = sandbox_obstacle()});
  return checkup;
}

void to_json(Json& json, const Checkup& checkup) {
  Json checks = Json::array();
  for (const auto& [name, detail, obstacle] : checkup.abilities) {
    checks.push_back({{"name", name},
                      {"ok", !obstacle},
                      {"detail", obstacle ? obstacle.reason : detail},
                      {"fix", obstacle.fix}});
  }
  json = {{"gpulab", GPULAB_VERSION}, {"machine", checkup.machine}, {"checks", checks}};
}

}  // namespace gpulab
