// What the CUDA runtime keeps, and what every call into it goes through.
//
// CUDA's functions take no handle, so this is a global. Host threads take turns, so it has no lock.
#pragma once

#include <gpulab/emulator/parts/runtime.h>

#include <functional>

#include "emulator/executor/counted_launch.hpp"
#include "emulator/observers/authorship.hpp"
#include "emulator/observers/slices.hpp"

namespace gpulab::emulator {

struct Runtime : VirtualMachine {
  // Changes with every call to CUDA and every directive, so that a host thread may remember what it
  // has asked between.
  std::uint32_t generation = 1;
  std::map<Address, std::size_t> registered;           // with cudaHostRegister
  std::map<Address, std::size_t> static_shared_bytes;  // by kernel, as far as it has been seen

  std::map<KernelCode, KernelRecord> kernels;

  // Of the lab's function's present call, or of the whole program.
  Budget budget{Scrutiny()};  // a global's constructor may call CUDA before any call
  std::int64_t calls = 0;
  bool suppresses_launches = false, has_told_device_count = false;
  bool call_is_explained = false;  // an event says why the running call to CUDA fails
  Authorship authorship;
  Slices slices;
  evidence::Totals totals;
  std::unique_ptr<Ledger> ledger;  // if it counts

  // For a call or a program.
  void set_scrutiny(const Scrutiny& scrutiny);
};

// Never destroyed, since other threads may outlive exit().
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): every hook reads it, so it has no guard
inline Runtime& the_runtime = *new Runtime;
inline Runtime& runtime() { return the_runtime; }

struct ClockReading {
  Frames frames = {};
  Op newest_op = 0;
  Moment moment = 0;
  int count = 0;
};

struct HostThread {
  int device = 0;
  bool has_set_device = false;
  cudaError_t last_error = cudaSuccess;
  std::map<const Stream*, Op> newest_work = {};  // of the sorts that are timed
  std::map<int, ClockReading> clocks = {};       // the last of each
};

HostThread& host_thread();
inline Device& current_device() { return runtime().device(host_thread().device); }
// As __CUDA_ARCH__ has it, without the last 0.
inline int compute_capability() { return runtime().budget.is_program() ? 80 : 75; }
inline Frames frames() { return runtime().image.frames(); }

// Runs the body of a runtime function, and records its error as CUDA does.
cudaError_t api(const char* name, const std::function<cudaError_t()>& body);
// Sends the event that says why the call fails, and returns `error`.
cudaError_t refuse(cudaError_t error, const evidence::Event& why);
// For what the module cannot survive.
[[noreturn]] void end_process(const evidence::Event& why);
// The same, once an event has said why.
[[noreturn]] void end_process();
evidence::CudaError describe(cudaError_t error);

// These two explain the call's failure if they return false or null.
bool is_usable(const Extent& extent, const char* call);
Stream* stream_of(cudaStream_t handle);

Op begin_operation(Stream& stream, evidence::Operation::Sort sort, std::string name, Frames place);
// For the ledger: the operation that was begun last.
Queued newest_on(const Stream& stream);
void host_waits(Stream& stream);
void host_waits_for_device(int device);

}  // namespace gpulab::emulator
