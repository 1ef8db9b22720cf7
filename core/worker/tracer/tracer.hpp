// This folder needs only CUPTI and the SDK's headers, since it is also compiled on users' machines,
// for their toolkit.
#pragma once

#include <gpulab/internal/activity.hpp>

namespace gpulab {

// Records what the GPUs do. It is a library of its own, so that only it needs CUPTI.
class Tracer {
 public:
  virtual ~Tracer() = default;
  // Throws, with the reason, if tracing is not possible here.
  virtual void start() = 0;
  // What has ended since the last call, in seconds from its own start. The devices must be idle.
  virtual Timeline take() = 0;
  virtual void stop() = 0;
};

// CUDA loads the library into any program if CUDA_INJECTION64_PATH names it. When that ends, its
// timeline is added to the file in this variable, with a line for each activity.
inline constexpr const char* trace_file_variable = "GPULAB_TRACE_FILE";

}  // namespace gpulab

extern "C" __attribute__((visibility("default"))) gpulab::Tracer* gpulab_tracer();
