// One launch of a kernel.
//
// Its first blocks run checked, which shows what a block costs. If the call's budget allows, all
// do. If not, a sample is checked and the rest run as optimized code on all cores. Checked blocks
// always run one after another, so what the observers see is the same on every run.
//
// A program may launch a kernel a million times. Once that kernel's budget is spent, only the
// launches whose numbers are powers of two are looked at.
#pragma once

#include "emulator/executor/block.hpp"
#include "emulator/executor/budget.hpp"

namespace gpulab::emulator {

// What is kept of a kernel from one launch to the next.
struct KernelRecord {
  KernelCode unchecked = nullptr;  // a module may lack that copy
  std::uint64_t launches = 0;
  // The rest is for a program, where each kernel has a budget of its own.
  std::int64_t effort_spent = 0;
  double steps_in_a_thread = 0;
  bool has_polled = false, has_used_atomics = false;
  bool has_ever_used_atomics = false;

  // A block that polls may wait for an earlier one, so those are always run in order.
  bool may_depend_on_order() const { return has_ever_used_atomics && !has_polled; }
};

struct Kernel {
  Frames frames;  // of the launch
  evidence::Sides grid = {}, block = {};
  gpulab_emulator::LaunchStyle style = {};
  KernelCode checked = nullptr;
  KernelRecord* record = nullptr;
  Span arguments = {};
  std::size_t dynamic_shared_bytes = 0;
  std::size_t most_static_shared_bytes = 0;
  bool has_restrict = false;
};

struct LaunchResult {
  cudaError_t fault = cudaSuccess;
  bool refused = false;  // for its shared memory
  std::size_t static_shared_bytes = 0;
  std::size_t bytes_shown_to_host = 0;
  Spread spread = {};
  std::optional<double> stored_bytes = {}, reach = {};  // in a dry call, as in evidence::Totals
  std::optional<evidence::Event> ends_call = {};
};

LaunchMemory memory_of(const VirtualMachine& machine, const Stream& stream, const Kernel& kernel);
BlockSetup block_setup(const Stream& stream, const Kernel& kernel, const Budget& budget,
                       KernelCode code, Observers* observers);
// For a block that has not finished.
void note_ending_in(LaunchResult& result, const BlockEnding& ending, const Block& block,
                    const Budget& budget);

// The launch has been queued on the stream.
LaunchResult run_launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                        Budget& budget);

}  // namespace gpulab::emulator
