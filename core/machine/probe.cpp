// What this machine has.
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>

#include "base/clock.hpp"
#include "base/control_group.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "base/translation.hpp"
#include "machine/cuda_driver.hpp"
#include "machine/machine.hpp"

namespace gpulab {
namespace {

constexpr double probe_timeout_seconds = 120;
constexpr long least_cache_bytes = 8L << 20;  // for systems that do not tell the size
constexpr double negligible_busy_share = 0.2;

// The value on the line that starts with `key`, in files like /proc/meminfo.
std::string field_in(const fs::path& file, std::string_view key) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const std::size_t value = line.find_first_not_of(" \t:=\"", key.size());
    if (line.starts_with(key) && value != std::string::npos)
      return trim(replace_all(line.substr(value), "\"", ""));
  }
  return "";
}

double number_in(const fs::path& file, std::string_view key) {
  return std::strtod(field_in(file, key).c_str(), nullptr);
}

Gpu probe_gpu(const CudaDriver& driver, int ordinal) {
  const auto attribute = [&](int which) {
    int value = 0;
    driver.attribute(&value, which, ordinal);
    return value;
  };
  // The numbers of CU_DEVICE_ATTRIBUTE_* in cuda.h.
  constexpr int multiprocessors = 16, l2_size = 38, major = 75, minor = 76;
  constexpr int pci_bus = 33, pci_device = 34, pci_domain = 50;
  std::array<char, 256> name{};
  driver.device_name(name.data(), static_cast<int>(name.size()), ordinal);
  std::size_t total = 0;
  driver.total_memory(&total, ordinal);
  return {.name = name.data(),
          .capability = 10 * attribute(major) + attribute(minor),
          .multiprocessors = attribute(multiprocessors),
          .memory_bytes = static_cast<double>(total),
          .l2_bytes = static_cast<double>(attribute(l2_size)),
          .pci_bus_id = fmt::format("{:08X}:{:02X}:{:02X}.0", attribute(pci_domain),
                                    attribute(pci_bus), attribute(pci_device))};
}

Obstacle why_no_device() {
  if (environment("SLURM_JOB_ID") && !environment("SLURM_JOB_GPUS") &&
      !environment("SLURM_STEP_GPUS")) {
    return {msgid("this Slurm job asked for no GPU"), msgid("Add --gpus=1 to srun or sbatch.")};
  }
  if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
    return {translatable("CUDA_VISIBLE_DEVICES=\"{}\" hides every GPU", visible),
            msgid("Unset it.")};
  }
  return {msgid("the NVIDIA driver sees no GPU"),
          msgid("If there is one, nvidia-smi says what is wrong with it.")};
}

Machine probe_gpus() {
  Machine machine;
  try {
    const CudaDriver& driver = CudaDriver::get();
    driver.version(&machine.driver_cuda);
    int count = 0;
    if (driver.init.attempt(0) != CudaDriver::no_device) {
      driver.init(0);
      driver.device_count(&count);
    }
    for (int ordinal = 0; ordinal < count; ++ordinal)
      machine.gpus.push_back(probe_gpu(driver, ordinal));
    if (count == 0) machine.no_gpu = why_no_device();
  } catch (const CudaDriver::Failure& failure) {
    machine.gpus.clear();
    machine.no_gpu = {translatable("the NVIDIA driver does not work: {}", failure.what()),
                      msgid("Run nvidia-smi. After a driver update, reboot.")};
  } catch (const Error& error) {
    machine.no_gpu = {
        error.what(),
        environment("WSL_DISTRO_NAME")
            ? msgid("If there is an NVIDIA GPU, install its driver in Windows, not in WSL.")
            : msgid("If there is an NVIDIA GPU: sudo apt install nvidia-driver (Debian), "
                    "or sudo ubuntu-drivers install.")};
  }
  return machine;
}

}  // namespace

Machine probe_machine() {
  // The child's answer crosses to this process as JSON.
  const Finished child = run_forked([] { return dump(probe_gpus()); }, probe_timeout_seconds);
  Machine machine;
  if (child.ok()) {
    machine = Json::parse(child.output).get<Machine>();
  } else {
    machine.no_gpu = {msgid("the NVIDIA driver crashed or hung when it was asked for its GPUs"),
                      msgid("Run nvidia-smi.")};
  }
  utsname kernel{};
  uname(&kernel);
  machine.cpu = field_in("/proc/cpuinfo", "model name");
  if (machine.cpu.empty() || machine.cpu == "unknown")
    machine.cpu = fmt::format("{} CPU", std::string_view(kernel.machine));
  machine.system = field_in("/etc/os-release", "PRETTY_NAME");
  machine.cores = usable_cores();
  machine.memory_bytes = 1024 * number_in("/proc/meminfo", "MemTotal");
  machine.cache_bytes = static_cast<double>(std::max(
      {sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE), least_cache_bytes}));
  return machine;
}

double busy_share() {
  double least = 1;
  // A load average would count other containers' cores, and the past. So every core spins, and sees
  // how much time it gets.
  for (const double seconds : {0.03, 0.1, 0.1}) {
    const auto cores = static_cast<std::size_t>(usable_cores());
    const std::clock_t before = std::clock();
    parallel_for(cores, 1, [=](std::size_t, std::size_t) {
      for (const Stopwatch clock; clock.seconds() < seconds;) continue;
    });
    const double received = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    least = std::min(least, 1 - received / (seconds * static_cast<double>(cores)));
    if (least < negligible_busy_share) return 0;
  }
  return least;
}

double available_memory_bytes() {
  return std::min(1024 * number_in("/proc/meminfo", "MemAvailable"), group_limits().free_bytes);
}

}  // namespace gpulab
