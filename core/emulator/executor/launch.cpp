#include "emulator/executor/launch.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "emulator/executor/sample.hpp"

namespace gpulab::emulator {
namespace {

using Lack = evidence::Unsupported::Sort;

constexpr int most_cores = 16;
constexpr double steps_worth_a_thread = 2e6;

LaunchMemory memory_of(const VirtualMachine& machine, const Stream& stream, const Kernel& kernel) {
  LaunchMemory memory{
      .device = stream.device,
      .arguments = kernel.arguments,
      .dynamic_shared = {machine.image.dynamic_shared(), kernel.dynamic_shared_bytes}};
  for (const uint3* index : {&threadIdx, &blockIdx, &blockDim, &gridDim})
    memory.built_ins.push_back({address_of(index), sizeof *index});
  return memory;
}

class Launch {
 public:
  Launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel, Budget& budget,
         Stacks::Lease stacks)
      : machine_(machine),
        kernel_(kernel),
        budget_(budget),
        blocks_(static_cast<std::uint64_t>(kernel.grid.count())),
        observers_(machine, stream, {.grid = kernel.grid, .block = kernel.block},
                   memory_of(machine, stream, kernel), kernel.most_static_shared_bytes),
        checked_(setup_for(kernel.checked, &observers_), std::move(stacks), machine) {}

  LaunchResult run() {
    budget_.is_dry() ? run_dry() : run_all();
    budget_.effort_left -= effort();
    observers_.finish();
    result_.static_shared_bytes = observers_.static_shared_bytes();
    result_.bytes_shown_to_host = observers_.bytes_shown_to_host();
    return result_;
  }

 private:
  BlockSetup setup_for(KernelCode code, Observers* observers) const {
    return {.grid = kernel_.grid,
            .block = kernel_.block,
            .code = code,
            .runs_rows = code != kernel_.checked,
            .arguments = bytes_at(kernel_.arguments.start),
            .observers = observers,
            .most_steps = budget_.steps_in_a_block};
  }

  std::int64_t effort() const { return checked_.steps() + observers_.accesses(); }
  double per_block(std::int64_t total) const {
    return static_cast<double>(total) / static_cast<double>(blocks_checked_);
  }
  double affordable_blocks() const {
    return static_cast<double>(budget_.effort_left - effort()) / per_block(effort());
  }

  void check_block(std::uint64_t number) {
    if (stopped_) return;
    ++blocks_checked_;
    note_ending(checked_.run(number), checked_);
    const bool has_seen_enough =
        budget_.scrutiny.depth == Scrutiny::Depth::until_race && observers_.has_found_race();
    if (has_seen_enough && !stopped_.exchange(true))
      result_.ends_call = evidence::Unsupported{.sort = Lack::too_much_work};
  }

  void note_ending(const BlockEnding& ending, const Block& block) {
    if (ending.sort == BlockEnding::Sort::finished || stopped_.exchange(true)) return;
    result_.fault = ending.error;
    result_.refused = ending.sort == BlockEnding::Sort::refused;
    if (ending.sort == BlockEnding::Sort::goes_round)
      result_.ends_call = evidence::OutOfSteps{.sort = evidence::OutOfSteps::Sort::kernel_repeats,
                                               .frames = {ending.site},
                                               .thread = block.thread_id()};
    if (ending.sort != BlockEnding::Sort::out_of_steps || budget_.is_dry()) return;
    // Blocks run one after another here, so one that waits for a later one waits in vain.
    if (blocks_ > 1 && block.polls() > budget_.steps_in_a_block / 200) {
      result_.ends_call = evidence::Unsupported{.sort = Lack::blocks_wait_for_each_other};
    } else {
      result_.ends_call = evidence::OutOfSteps{
          .frames = {ending.site}, .steps = budget_.steps_in_a_block, .thread = block.thread_id()};
    }
  }

  void run_dry() {
    if (budget_.effort_left <= 0) return;
    observers_.count_stores();
    check_block(blocks_ - 1);
    // Among several blocks, one thread of the last comes near the end, even if the rest take too
    // long.
    if (!stopped_ || (blocks_ >= 4 && observers_.position().thread > 0))
      result_.reach = observers_.reach();
    const std::size_t stored_by_last = observers_.stored_bytes();
    if (blocks_ > 1) check_block(0);
    const std::size_t most = std::max(stored_by_last, observers_.stored_bytes() - stored_by_last);
    if (!stopped_) result_.stored_bytes = static_cast<double>(most) * static_cast<double>(blocks_);
  }

  void run_all() {
    const bool is_whole = budget_.scrutiny.depth == Scrutiny::Depth::whole;
    std::uint64_t next = 0;
    // A sample takes the first two and the last, so fewer than four are never sampled.
    const auto should_check_next = [&] {
      if (next < 2 || next + 1 == blocks_) return true;
      return affordable_blocks() >= (is_whole ? 1 : static_cast<double>(blocks_ - next));
    };
    while (next < blocks_ && !stopped_ && should_check_next()) check_block(next++);
    if (next < blocks_ && !stopped_) run_sampled(next);
  }

  void run_sampled(std::uint64_t first) {
    const double wanted =
        std::clamp(affordable_blocks(), 1.0, static_cast<double>(budget_.most_sampled));
    const auto sample =
        sample_blocks(kernel_.grid, first, static_cast<std::size_t>(wanted), budget_.scrutiny.seed);
    const bool is_whole = budget_.scrutiny.depth == Scrutiny::Depth::whole;
    const bool is_optimized = kernel_.unchecked && !checked_.has_polled() && !is_whole;
    const double steps = per_block(checked_.steps()) * static_cast<double>(blocks_ - first);
    if (steps > (is_optimized ? budget_.unchecked_steps : budget_.instrumented_steps)) {
      result_.ends_call = evidence::Unsupported{.sort = Lack::too_much_work};
      return;
    }
    if (first + sample.size() < blocks_)
      machine_.witness(evidence::Sampling{
          .frames = kernel_.frames, .checked_blocks = first + sample.size(), .blocks = blocks_});
    const BlockSetup unchecked =
        setup_for(is_optimized ? kernel_.unchecked : kernel_.checked, nullptr);
    // With atomics the order of the blocks shows in the result, so it is kept.
    if (!is_optimized || checked_.has_used_atomics()) {
      run_in_order(first, sample, unchecked);
      return;
    }
    for (const std::uint64_t number : sample) check_block(number);
    observers_.skip_blocks();
    run_side_by_side(first, sample, unchecked,
                     std::clamp(static_cast<int>(steps / steps_worth_a_thread), 1,
                                std::min(usable_cores(), most_cores)));
  }

  std::optional<Block> new_block(const BlockSetup& setup) {
    if (Stacks::Lease stacks = Stacks::lease()) return Block(setup, std::move(stacks), machine_);
    if (!stopped_.exchange(true))
      result_.ends_call = evidence::Unsupported{.sort = Lack::too_little_memory};
    return std::nullopt;
  }

  void run_in_order(std::uint64_t first, const std::set<std::uint64_t>& sample,
                    const BlockSetup& unchecked) {
    std::optional<Block> block = new_block(unchecked);
    observers_.skip_blocks();
    for (std::uint64_t number = first; number < blocks_ && !stopped_; ++number)
      sample.contains(number) ? check_block(number) : note_ending(block->run(number), *block);
  }

  void run_side_by_side(std::uint64_t first, const std::set<std::uint64_t>& sample,
                        const BlockSetup& unchecked, int cores) {
    const std::uint64_t batch = (blocks_ - first) / 32 / static_cast<std::uint64_t>(cores) + 1;
    std::atomic<std::uint64_t> next = first;
    const auto take_batches = [&](std::size_t, std::size_t) {
      std::optional<Block> block = new_block(unchecked);
      for (std::uint64_t begin = next.fetch_add(batch); begin < blocks_;
           begin = next.fetch_add(batch)) {
        for (std::uint64_t number = begin; number < std::min(begin + batch, blocks_) && !stopped_;
             ++number) {
          if (!sample.contains(number)) note_ending(block->run(number), *block);
        }
      }
    };
    parallel_for(static_cast<std::size_t>(cores), 1, take_batches, cores);
  }

  VirtualMachine& machine_;
  const Kernel& kernel_;
  Budget& budget_;
  const std::uint64_t blocks_;
  Observers observers_;
  Block checked_;
  std::uint64_t blocks_checked_ = 0;
  std::atomic<bool> stopped_ = false;  // whoever sets it may write the result
  LaunchResult result_;
};

}  // namespace

LaunchResult run_launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                        Budget& budget) {
  Stacks::Lease stacks = Stacks::lease();
  if (!stacks) return {.ends_call = evidence::Unsupported{.sort = Lack::too_little_memory}};
  return std::make_unique<Launch>(machine, stream, kernel, budget, std::move(stacks))->run();
}

}  // namespace gpulab::emulator
