#include "emulator/executor/counted_launch.hpp"

#include <cmath>
#include <numeric>

#include "emulator/executor/cooperative.hpp"
#include "emulator/executor/grid.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::int64_t effort_to_begin_a_block = 1000;
constexpr int most_compared = 3;

// Steps of this length visit every block once, and any number of them lie evenly over both sides
// of the grid, since irrational shares of a side never fall into a pattern.
std::uint64_t scattering_step(evidence::Sides grid) {
  const auto share_of = [](double side, double share) {
    return static_cast<std::uint64_t>(side * share);
  };
  const double rows = 1.0 * grid.y * grid.z;
  std::uint64_t step =
      share_of(rows, std::numbers::sqrt2 - 1) * grid.x + share_of(grid.x, std::numbers::phi - 1);
  while (std::gcd(step, static_cast<std::uint64_t>(grid.count())) != 1) ++step;
  return step;
}

// About how many instructions the CPU needs. A thread that waits for others takes many to switch.
double native_steps(const evidence::Demand& demand) {
  constexpr double steps_in_a_switch = 15;
  const Counts& counts = demand.counts;
  return counts[Counter::lane_instructions] + counts[Counter::tensor_flops] / 2 +
         steps_in_a_switch * lanes_in_a_warp * (counts[Counter::barriers] + counts.shuffles());
}

evidence::Launch launch_of(const Kernel& kernel) {
  return {.frames = kernel.frames,
          .grid = kernel.grid,
          .block = kernel.block,
          .dynamic_shared_bytes = kernel.dynamic_shared_bytes};
}

// It has no table of instructions, but shows how the work is spread, which saves a second build.
LaunchResult run_checked_copy(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                              Budget& budget, Ledger& ledger) {
  LaunchResult result = run_launch(machine, stream, kernel, budget);
  const evidence::Demand demand{.launches = 1,
                                .blocks = static_cast<double>(kernel.grid.count()),
                                .threads_in_a_block = kernel.block.count(),
                                .accesses = result.spread.accesses,
                                .busiest_threads_accesses = result.spread.busiest_threads_accesses};
  ledger.account_of(reinterpret_cast<Address>(kernel.checked))
      .add(launch_of(kernel), LaunchCounts{.demand = demand});
  return result;
}

class CountedLaunch {
 public:
  CountedLaunch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel, Budget& budget,
                Ledger& ledger)
      : machine_(machine),
        stream_(stream),
        kernel_(kernel),
        budget_(budget),
        ledger_(ledger),
        account_(ledger.account_of(reinterpret_cast<Address>(kernel.checked))),
        grid_(machine, kernel, budget) {}

  LaunchResult run() {
    const bool is_cooperative = kernel_.style == gpulab_emulator::LaunchStyle::cooperative;
    const std::int64_t number = account_.launches + 1;
    // Later launches get less, and in the end only those whose numbers are powers of two get any.
    const bool is_counted = account_.effort_spent < 5 * budget_.effort_left ||
                            std::has_single_bit(static_cast<std::uint64_t>(number));
    effort_left_ = budget_.effort_left / std::min<std::int64_t>(number * number, 200);
    if (is_counted || is_cooperative) {
      counter_.emplace(machine_, ledger_.code(), kernel_.dynamic_shared_bytes,
                       kernel_.has_restrict);
      sample_.emplace(machine_, ledger_.code(), kernel_.grid, kernel_.block);
      is_cooperative ? count_cooperative() : count_sample();
      if (grid_.has_stopped()) return grid_.result();
    }
    account_.add(launch_of(kernel_),
                 sample_ ? std::optional(sample_->whole(*counter_, kernel_.dynamic_shared_bytes))
                         : std::nullopt);
    ledger_.report_now_and_then(machine_.witness);
    if (!is_cooperative) run_uncounted();
    return grid_.result();
  }

 private:
  void count_cooperative() {
    grid_.result() = run_cooperative_launch(machine_, stream_, kernel_, budget_, &*counter_);
    sample_->add(counter_->finish(), true);
  }

  void count_sample() {
    BlockSetup setup = block_setup(stream_, kernel_, budget_, kernel_.checked, nullptr);
    setup.counter = &*counter_;
    if (auto block = grid_.new_block(setup)) block_.emplace(std::move(*block));
    const std::uint64_t blocks = grid_.blocks();
    count(0);
    // A block that polls may wait for the ones before it.
    const bool keeps_order = kernel_.record->has_polled;
    if (!keeps_order) count(blocks - 1);
    const std::uint64_t step = keeps_order ? 1 : scattering_step(kernel_.grid);
    for (std::uint64_t number = step % blocks; wants_more(); number = (number + step) % blocks) {
      if (compared_ < most_compared && !keeps_order) {
        count_with_neighbours(number);
      } else {
        count(number);
      }
    }
  }

  bool wants_more() const {
    constexpr std::size_t least_blocks = 3;
    return !grid_.has_stopped() && counted_.size() < grid_.blocks() &&
           ((effort_left_ > 0 && !has_settled()) || counted_.size() < least_blocks);
  }

  // The rest cannot all be counted, and the blocks so far are so alike that more would add nothing.
  bool has_settled() const {
    constexpr double least_share = 0.15, standard_error = 0.005;
    const auto blocks = static_cast<double>(counted_.size()),
               left = static_cast<double>(effort_left_);
    const double mean = efforts_ / blocks, variance = squared_efforts_ / blocks - mean * mean;
    return efforts_ > least_share * (efforts_ + left) &&
           mean * (static_cast<double>(grid_.blocks()) - blocks) > left &&
           variance / blocks < std::pow(standard_error * mean, 2);
  }

  // None if it has been counted already.
  std::optional<BlockCounts> count(std::uint64_t number) {
    if (grid_.has_stopped() || !counted_.insert(number).second) return std::nullopt;
    grid_.run(*block_, number);
    BlockCounts counts = counter_->finish();
    sample_->add(counts, number != 0 && number + 1 != grid_.blocks());
    const std::int64_t effort = counts.effort + effort_to_begin_a_block;
    effort_left_ -= effort;
    account_.effort_spent += effort;
    efforts_ += static_cast<double>(effort);
    squared_efforts_ += std::pow(static_cast<double>(effort), 2);
    kernel_.record->has_polled |= block_->has_polled();
    kernel_.record->has_used_atomics |= block_->has_used_atomics();
    return counts;
  }

  void count_with_neighbours(std::uint64_t number) {
    const std::uint64_t width = kernel_.grid.x;
    const auto own = count(number);
    if (!own || own->scale > 1) return;
    const auto beside = number % width > 0 ? count(number - 1) : std::nullopt;
    const auto above = number >= width ? count(number - width) : std::nullopt;
    if ((!beside && width > 1) || (!above && width < grid_.blocks())) return;
    sample_->compare(*own, beside ? &*beside : nullptr, above ? &*above : nullptr);
    ++compared_;
  }

  void run_uncounted() {
    constexpr double slowness_with_hooks = 4;
    const KernelRecord& record = *kernel_.record;
    const bool is_optimized = record.unchecked && !record.has_polled;
    const evidence::Demand& counted = account_.last.demand;
    const double steps = native_steps(counted) / counted.blocks *
                         static_cast<double>(grid_.blocks() - counted_.size()) *
                         (is_optimized ? 1 : slowness_with_hooks);
    if (steps == 0) return;
    if (steps > budget_.unchecked_steps) return ledger_.note_skipped_blocks();
    budget_.unchecked_steps -= steps;
    // With atomics the order of the blocks shows in the result, so it is kept.
    const bool keeps_order = !is_optimized || record.has_used_atomics;
    grid_.run_side_by_side(block_setup(stream_, kernel_, budget_,
                                       is_optimized ? record.unchecked : kernel_.checked, nullptr),
                           0, counted_, keeps_order ? 0 : steps);
  }

  VirtualMachine& machine_;
  const Stream& stream_;
  const Kernel& kernel_;
  Budget& budget_;
  Ledger& ledger_;
  KernelAccount& account_;
  Grid grid_;
  std::optional<BlockCounter> counter_;
  std::optional<LaunchSample> sample_;
  std::optional<Block> block_;
  BlockNumbers counted_;
  std::int64_t effort_left_ = 0;
  double efforts_ = 0, squared_efforts_ = 0;  // of the counted blocks
  int compared_ = 0;
};

}  // namespace

LaunchResult run_counted_launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                                Budget& budget, Ledger& ledger) {
  if (machine.image.instructions().bytes == 0)
    return run_checked_copy(machine, stream, kernel, budget, ledger);
  machine.regions.note_unseen_writes();
  return std::make_unique<CountedLaunch>(machine, stream, kernel, budget, ledger)->run();
}

}  // namespace gpulab::emulator
