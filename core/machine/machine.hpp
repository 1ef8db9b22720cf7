#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace gpulab {

struct Gpu {
  std::string name;
  int capability = 0;  // 90 for 9.0
  int multiprocessors = 0;
  double memory_bytes = 0, l2_bytes = 0;
  std::string pci_bus_id = {};  // the same for every user, whatever CUDA_VISIBLE_DEVICES says
};

// Measured, not from a data sheet. Zero where nothing was measured.
struct Peak {
  double bytes_per_s = 0, f32_flops = 0, f64_flops = 0;
  double tensor_flops = 0;  // halves, summed in float
  bool was_busy = false;    // other programs had the processor too, so it is too low
};

// Why something does not work here, and what to do about it.
struct Obstacle {
  std::string reason, fix;
  std::string text() const { return fix.empty() ? reason : reason + ". " + fix; }
  explicit operator bool() const { return !reason.empty(); }
};

struct Machine {
  std::string cpu, system;
  int cores = 0;
  double memory_bytes = 0, cache_bytes = 0;
  int driver_cuda = 0;  // the newest CUDA that the driver runs: 13000 for 13.0
  std::vector<Gpu> gpus;
  Obstacle no_gpu;
  Peak cpu_peak, gpu_peak;  // all cores; one GPU
  double h2d_bytes_per_s = 0, d2h_bytes_per_s = 0;
  double busy = 0;         // busy_share() when a run began
  bool unwatched = false;  // NVML does not tell who uses its GPUs

  // "AMD EPYC, 16 cores; NVIDIA H100"
  std::string hardware() const;
  // The same for captions, which must say if other programs had the cores.
  std::string conditions() const;
};

std::string cuda_version_text(int version);
std::string capability_text(int capability);

void to_json(Json& json, const Machine& machine);
void from_json(const Json& json, Machine& machine);

// All but the peaks. The GPUs are asked in a child, so that this process never holds a CUDA
// context.
Machine probe_machine();
// What can be allocated now without swapping, within a container's or a Slurm job's limit.
double available_memory_bytes();
// The share of the cores' time that other programs take now, or 0 if it is too little to matter.
double busy_share();

}  // namespace gpulab
