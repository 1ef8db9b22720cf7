// What the CUDA runtime keeps for each device and host thread, and what every call into it goes
// through.
#pragma once

#include <gpulab/emulator/parts/runtime.h>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "emulator/image.hpp"
#include "emulator/order.hpp"

namespace gpulab::emulator {

inline constexpr std::size_t usual_shared_bytes = 48 << 10, most_shared_bytes = 227 << 10;

struct Device {
  // A kernel's fault. The host learns of it when it next waits, and from then on every call fails.
  cudaError_t fault = cudaSuccess;
  bool fault_known = false;
  std::set<int> peers = {};
  std::map<Address, std::size_t> shared_limits = {};  // by kernel
  int resets = 0;
};

struct Context {
  std::recursive_mutex mutex;  // one launch or copy at a time
  std::vector<Device> devices;
  std::map<Address, std::size_t> registered;  // with cudaHostRegister
  bool suppress = false;                      // kernels are left out
};

Context& context();
int& current_device();
cudaError_t& last_cuda_error();
bool is_device(int ordinal);

// Runs the body of a runtime function, and records its error as CUDA does.
cudaError_t api(const char* name, const std::function<cudaError_t()>& body);
// Reports an error, and returns `code`.
cudaError_t refuse(cudaError_t code, const Report& report);

// Null, after a report, if it is no stream or was destroyed.
Stream* stream_of(cudaStream_t handle);
void host_waits(Stream& stream);
void host_waits_for_device(int device);

}  // namespace gpulab::emulator
