#include "base/translation.hpp"
#include "base/units.hpp"
#include "cli/host_flag.hpp"
#include "remote/checkup.hpp"

namespace gpulab {
namespace {

struct DoctorOptions {
  bool json = false, peaks = false;
  HostFlag host;
};

std::string peak_text(const char* name, const Peak& peak) {
  if (peak.bytes_per_s <= 0) return "";
  const GapValues values = {{"processor", name},
                            {"bandwidth", format_number(peak.bytes_per_s / 1e9)},
                            {"float", format_number(peak.f32_flops / 1e9)},
                            {"double", format_number(peak.f64_flops / 1e9)},
                            {"half", format_number(peak.tensor_flops / 1e9)}};
  return tr("{processor} peak: {bandwidth} GB/s, {float} GFLOP/s in float, {double} in double",
            values) +
         (peak.tensor_flops > 0 ? tr(", {half} in half on tensor cores", values) : "") +
         (peak.was_busy ? tr("; too low, since other programs were running") : "") + '\n';
}

std::string checkup_text(const Json& checkup, const DoctorOptions& options) {
  const Machine machine = checkup.at("machine");
  const std::string host = checkup.value("host", "");
  std::string text = tr("gpulab {version} on {system}",
                        {{"version", checkup.value("gpulab", "")},
                         {"system", (host.empty() ? "" : host + ", ") + machine.system}}) +
                     "\n\n";
  for (const Json& check : checkup.at("checks")) {
    const bool works = check.value("ok", false);
    const std::string name = check.value("name", ""), detail = check.value("detail", "");
    text += fmt::format("{:<5}{:<14}{}\n", tr(works ? "yes" : "no"), tr(name), translated(detail));
    text += indent(translated(check.value("fix", "")), 5 + 14);  // below the third column
  }
  if (options.peaks)
    text += '\n' + peak_text("CPU", machine.cpu_peak) + peak_text("GPU", machine.gpu_peak);
  return printable(text);
}

int doctor(const DoctorOptions& options) {
  const auto host = options.host.choose_in(".");
  Json checkup = host ? remote::doctor_on(*host, options.peaks) : Json(check_up(options.peaks));
  if (host) checkup["host"] = host->name;
  print_result(options.json ? dump(checkup, 1) + '\n' : checkup_text(checkup, options));
  return all_well;
}

}  // namespace

void add_doctor(CommandLine& line) {
  auto [command, options] =
      line.add("doctor", "Say what works on this machine, and how to fix what does not", doctor);
  options.host.add_to(command);
  command.add_flag("--json", options.json, "Print JSON");
  command.add_flag("--peaks", options.peaks,
                   "Measure the machine's peak bandwidth and arithmetic again");
}

}  // namespace gpulab
