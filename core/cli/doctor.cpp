#include "base/units.hpp"
#include "cli/commands.hpp"
#include "course/grading/judging/sandbox.hpp"
#include "machine/peaks.hpp"
#include "runner/diagnosis.hpp"

namespace gpulab {
namespace {

struct DoctorOptions {
  bool json = false, peaks = false;
};

std::string peak_text(const char* name, const Peak& peak) {
  if (peak.bytes_per_s <= 0) return "";
  return fmt::format("{} peak: {} GB/s, {} GFLOP/s in float, {} in double\n", name,
                     format_number(peak.bytes_per_s / 1e9), format_number(peak.f32_flops / 1e9),
                     format_number(peak.f64_flops / 1e9));
}

int doctor(const DoctorOptions& options) {
  Machine machine = probe_machine();
  if (options.peaks) add_peaks(machine, GpuTurn(machine, 1), true);
  Json checks = Json::array();
  std::string text = fmt::format("gpulab {} on {}\n\n", GPULAB_VERSION, machine.system);
  std::vector<Ability> abilities = diagnose(machine);
  abilities.push_back({.name = "sandbox", .detail = "bubblewrap", .obstacle = sandbox_obstacle()});
  for (const auto& [name, detail, obstacle] : abilities) {
    checks.push_back({{"name", name},
                      {"ok", !obstacle},
                      {"detail", obstacle ? obstacle.reason : detail},
                      {"fix", obstacle.fix}});
    text += fmt::format("{:<5}{:<14}{}\n", obstacle ? "no" : "yes", name,
                        obstacle ? obstacle.reason : detail);
    text += indent(obstacle.fix, 5 + 14);  // below the third column
  }
  if (options.peaks)
    text += '\n' + peak_text("CPU", machine.cpu_peak) + peak_text("GPU", machine.gpu_peak);
  print_result(
      options.json
          ? dump({{"gpulab", GPULAB_VERSION}, {"machine", machine}, {"checks", checks}}, 1) + '\n'
          : text);
  return all_well;
}

}  // namespace

void add_doctor(CommandLine& line) {
  auto [command, options] =
      line.add("doctor", "Say what works on this machine, and how to fix what does not", doctor);
  command.add_flag("--json", options.json, "Print JSON");
  command.add_flag("--peaks", options.peaks,
                   "Measure the machine's peak bandwidth and arithmetic again");
}

}  // namespace gpulab
