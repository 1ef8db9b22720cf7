#include "machine/machine.hpp"

#include "base/text.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {

static void to_json(Json& json, const Peak& peak) {
  json = {{"bytes_per_s", peak.bytes_per_s},
          {"f32_flops", peak.f32_flops},
          {"f64_flops", peak.f64_flops}};
  if (peak.tensor_flops > 0) json["tensor_flops"] = peak.tensor_flops;
  if (peak.was_busy) json["was_busy"] = true;
}

static void from_json(const Json& json, Peak& peak) {
  peak = {.bytes_per_s = json.value("bytes_per_s", 0.0),
          .f32_flops = json.value("f32_flops", 0.0),
          .f64_flops = json.value("f64_flops", 0.0),
          .tensor_flops = json.value("tensor_flops", 0.0),
          .was_busy = json.value("was_busy", false)};
}

static void to_json(Json& json, const Gpu& gpu) {
  json = {{"name", gpu.name},
          {"capability", gpu.capability},
          {"multiprocessors", gpu.multiprocessors},
          {"memory_bytes", gpu.memory_bytes},
          {"l2_bytes", gpu.l2_bytes},
          {"pci_bus_id", gpu.pci_bus_id}};
}

static void from_json(const Json& json, Gpu& gpu) {
  gpu = {.name = json.value("name", ""),
         .capability = json.value("capability", 0),
         .multiprocessors = json.value("multiprocessors", 0),
         .memory_bytes = json.value("memory_bytes", 0.0),
         .l2_bytes = json.value("l2_bytes", 0.0),
         .pci_bus_id = json.value("pci_bus_id", "")};
}

void to_json(Json& json, const Machine& machine) {
  json = {{"cpu", machine.cpu},
          {"cores", machine.cores},
          {"memory_bytes", machine.memory_bytes},
          {"cache_bytes", machine.cache_bytes},
          {"system", machine.system},
          {"driver_cuda", machine.driver_cuda},
          {"gpus", machine.gpus},
          {"cpu_peak", machine.cpu_peak},
          {"gpu_peak", machine.gpu_peak},
          {"h2d_bytes_per_s", machine.h2d_bytes_per_s},
          {"d2h_bytes_per_s", machine.d2h_bytes_per_s}};
  if (machine.busy > 0) json["busy"] = machine.busy;
  if (machine.unwatched) json["unwatched"] = true;
  if (machine.no_gpu)
    json["no_gpu"] = {{"reason", machine.no_gpu.reason}, {"fix", machine.no_gpu.fix}};
}

void from_json(const Json& json, Machine& machine) {
  const Json no_gpu = json.value("no_gpu", Json::object());
  machine = {.cpu = json.value("cpu", ""),
             .system = json.value("system", ""),
             .cores = json.value("cores", 0),
             .memory_bytes = json.value("memory_bytes", 0.0),
             .cache_bytes = json.value("cache_bytes", 0.0),
             .driver_cuda = json.value("driver_cuda", 0),
             .gpus = json.value("gpus", std::vector<Gpu>()),
             .no_gpu = {.reason = no_gpu.value("reason", ""), .fix = no_gpu.value("fix", "")},
             .cpu_peak = json.value("cpu_peak", Peak()),
             .gpu_peak = json.value("gpu_peak", Peak()),
             .h2d_bytes_per_s = json.value("h2d_bytes_per_s", 0.0),
             .d2h_bytes_per_s = json.value("d2h_bytes_per_s", 0.0),
             .busy = json.value("busy", 0.0),
             .unwatched = json.value("unwatched", false)};
}

std::string Machine::hardware() const {
  if (cpu.empty() && gpus.empty()) return msgid("unknown hardware");
  Strings kinds, counted;
  for (const auto& gpu : gpus) add_once(kinds, gpu.name);
  for (const auto& kind : kinds) {
    const auto count = std::ranges::count(gpus, kind, &Gpu::name);
    counted.push_back(count == 1 ? kind : fmt::format("{} × {}", count, kind));
  }
  return fmt::format("{}, {}; {}", cpu, translatable_count("{} core", "{} cores", cores),
                     counted.empty() ? msgid("no GPU") : join(counted));
}

std::string Machine::conditions() const {
  return hardware() +
         (busy > 0
              ? "; " + translatable("other programs took {} of the CPU, so its times are too long",
                                    format_percent(busy))
              : "") +
         (unwatched ? "; " + translatable("other programs on the GPU could not be looked for")
                    : "");
}

std::string capability_text(int capability) {
  return fmt::format("{}.{}", capability / 10, capability % 10);
}

std::string cuda_version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace gpulab
