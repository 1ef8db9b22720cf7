#include "machine/nvml.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace gpulab {
namespace {

// nvmlProcessInfo_v2_t and nvmlUtilization_t of nvml.h, which only a toolkit has.
struct NvmlProcess {
  unsigned id;
  std::uint64_t memory_bytes;
  unsigned gpu_instance, compute_instance;
};
struct NvmlUtilization {
  unsigned gpu_percent, memory_percent;
};

// True if the function is there and succeeds.
template <class... Arguments>
bool call_nvml(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  void* function = library ? dlsym(library, name) : nullptr;
  return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

std::optional<std::vector<unsigned>> list_processes(const char* function, void* device) {
  std::array<NvmlProcess, 1024> listed;
  unsigned count = listed.size();
  if (!call_nvml(function, device, &count, listed.data())) return std::nullopt;
  std::vector<unsigned> ids(count);
  for (unsigned p = 0; p < count; ++p) ids[p] = listed.at(p).id;
  return ids;
}

}  // namespace

std::optional<GpuUse> use_of(const Gpu& gpu) {
  static const bool has_started = call_nvml("nvmlInit_v2");
  void* device = nullptr;
  if (!has_started ||
      !call_nvml("nvmlDeviceGetHandleByPciBusId_v2", gpu.pci_bus_id.c_str(), &device))
    return std::nullopt;
  const auto computing = list_processes("nvmlDeviceGetComputeRunningProcesses_v3", device),
             drawing = list_processes("nvmlDeviceGetGraphicsRunningProcesses_v3", device);
  NvmlUtilization rates{};
  if (!call_nvml("nvmlDeviceGetUtilizationRates", device, &rates) && !computing)
    return std::nullopt;
  GpuUse use{.processes = computing.value_or(std::vector<unsigned>()),
             .busy = rates.gpu_percent / 100.0};
  std::erase_if(use.processes, [&](unsigned id) { return drawing && has(*drawing, id); });
  return use;
}

}  // namespace gpulab
