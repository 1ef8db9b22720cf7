// What every way of running a launch needs: blocks to run, the first that goes wrong, and the
// unchecked blocks spread over the cores.
#pragma once

#include <atomic>

#include "emulator/executor/launch.hpp"

namespace gpulab::emulator {

using BlockNumbers = std::set<std::uint64_t>;

class Grid {
 public:
  Grid(VirtualMachine& machine, const Kernel& kernel, const Budget& budget)
      : machine_(machine),
        budget_(budget),
        blocks_(static_cast<std::uint64_t>(kernel.grid.count())),
        is_reversed_(budget.scrutiny.reverses_blocks && kernel.record->may_depend_on_order()) {}

  std::uint64_t blocks() const { return blocks_; }
  bool has_stopped() const { return stopped_; }
  LaunchResult& result() { return result_; }

  // None, and the launch has stopped, if there is no memory for it.
  std::optional<Block> new_block(const BlockSetup& setup);
  void run(Block& block, std::uint64_t number);
  void end_call(evidence::Unsupported::Sort why);
  // Those from `first` on that are not `done`, on as many cores as their steps are worth.
  void run_side_by_side(const BlockSetup& setup, std::uint64_t first, const BlockNumbers& done,
                        double steps);

 private:
  VirtualMachine& machine_;
  const Budget& budget_;
  const std::uint64_t blocks_;
  const bool is_reversed_;
  std::atomic<bool> stopped_ = false;  // whoever sets it may write the result
  LaunchResult result_;
};

}  // namespace gpulab::emulator
