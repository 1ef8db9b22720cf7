// A GPU as the estimate sees it: a small file of its sizes and speeds.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// Speeds are in operations or bytes a second, and times in seconds.
struct GpuModel {
  std::string name, title;  // "h100" and "NVIDIA H100"
  bool calibrated = false;  // measured with benchmarks/calibrate.cu, and not only published
  std::string accuracy;     // of estimates that were compared with that GPU
  int capability = 0;
  double multiprocessors = 0, clock = 0;
  double resident_threads = 0, resident_blocks = 0, shared_bytes = 0;  // in a multiprocessor
  double l2_bytes = 0;
  double float_flops = 0, double_flops = 0, tensor_flops = 0;
  double memory_speed = 0, l2_speed = 0, link_speed = 0;
  double memory_latency = 0, l2_latency = 0;
  double block_start = 0, contended_atomic = 0, scattered_atomic = 0;
};

inline constexpr const char* default_gpu_model = "h100";

Strings gpu_model_names();
// One of those, in any letter case, or the path of a file. Throws, with the choices.
GpuModel read_gpu_model(const std::string& name);
// The one whose name is in that of a real GPU, else the default.
std::string gpu_model_for(const std::string& real_name);

}  // namespace gpulab
