// A function of cuBLAS or cuRAND is one operation on its stream. It says which memory it uses, and
// then does its work natively.
#pragma once

#include "emulator/cuda/runtime.hpp"

namespace gpulab::emulator {

struct LibraryCall {
  const char *library, *name;
  int device = 0;
  cudaStream_t stream = nullptr;
  std::vector<Extent> uses = {};
  std::function<void()> work = {};
  bool host_waits = false;  // for a result in its own memory
};

// False, after an event, if it cannot run.
bool run_library_call(const LibraryCall& call);

}  // namespace gpulab::emulator
