#include "emulator/executor/launch.hpp"

#include "emulator/executor/cooperative.hpp"
#include "emulator/executor/grid.hpp"
#include "emulator/executor/sample.hpp"

namespace gpulab::emulator {
namespace {

using Lack = evidence::Unsupported::Sort;

constexpr std::int64_t effort_to_begin_a_launch = 10'000;

class Launch {
 public:
  Launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel, Budget& budget)
      : machine_(machine),
        stream_(stream),
        kernel_(kernel),
        record_(*kernel.record),
        budget_(budget),
        effort_left_(budget.effort_left - record_.effort_spent),
        grid_(machine, kernel, budget) {}

  LaunchResult run() {
    if (kernel_.style == gpulab_emulator::LaunchStyle::library) {
      machine_.regions.note_unseen_writes();
      if (!budget_.is_dry()) run_others(0, {});
      return result_;
    }
    const bool is_its_turn = std::has_single_bit(++record_.launches);
    budget_.is_program() && effort_left_ <= 0 && !is_its_turn ? run_unchecked() : run_checked();
    return result_;
  }

 private:
  void run_checked() {
    observers_.emplace(
        machine_, stream_,
        Position{.grid = kernel_.grid, .block = kernel_.block, .launch = kernel_.frames},
        memory_of(machine_, stream_, kernel_), kernel_.most_static_shared_bytes);
    if (auto block = grid_.new_block(setup_for(kernel_.checked, &*observers_))) {
      checked_.emplace(std::move(*block));
    } else {
      return;
    }
    budget_.is_dry() ? run_dry() : run_all();
    if (budget_.is_program()) {
      record_.effort_spent += effort() + effort_to_begin_a_launch;
    } else {
      budget_.effort_left -= effort();
    }
    observers_->finish();
    result_.static_shared_bytes = observers_->static_shared_bytes();
    result_.bytes_shown_to_host = observers_->bytes_shown_to_host();
    result_.spread = observers_->spread();
  }

  void run_unchecked() {
    machine_.regions.note_unseen_writes();
    machine_.witness(evidence::Sampling{.frames = kernel_.frames, .blocks = blocks_});
    run_others(0, {});
  }

  BlockSetup setup_for(KernelCode code, Observers* observers) const {
    return block_setup(stream_, kernel_, budget_, code, observers);
  }

  std::int64_t effort() const { return checked_->steps() + observers_->accesses(); }
  double per_block(std::int64_t total) const {
    return static_cast<double>(total) / static_cast<double>(blocks_checked_);
  }
  double affordable_blocks() const {
    return static_cast<double>(effort_left_ - effort()) / per_block(effort());
  }

  void check_block(std::uint64_t number) {
    if (grid_.has_stopped()) return;
    ++blocks_checked_;
    grid_.run(*checked_, number);
    record_.steps_in_a_thread =
        per_block(checked_->steps()) / static_cast<double>(kernel_.block.count());
    record_.has_polled = checked_->has_polled() || (budget_.is_program() && record_.has_polled);
    record_.has_used_atomics = checked_->has_used_atomics();
    record_.has_ever_used_atomics |= record_.has_used_atomics;
    const bool has_seen_enough =
        budget_.scrutiny.depth == Scrutiny::Depth::until_race && observers_->has_found_race();
    if (has_seen_enough) grid_.end_call(Lack::too_much_work);
  }

  void run_dry() {
    if (budget_.effort_left <= 0) return;
    observers_->count_stores();
    check_block(blocks_ - 1);
    // Among several blocks, one thread of the last comes near the end, even if the rest take too
    // long. With barriers, though, none may have come to its store.
    const bool has_sign = observers_->position().thread > 0 && observers_->stored_bytes() > 0;
    if (!grid_.has_stopped() || (blocks_ >= 4 && has_sign)) result_.reach = observers_->reach();
    const std::size_t stored_by_last = observers_->stored_bytes();
    if (blocks_ > 1) check_block(0);
    const std::size_t most = std::max(stored_by_last, observers_->stored_bytes() - stored_by_last);
    if (!grid_.has_stopped())
      result_.stored_bytes = static_cast<double>(most) * static_cast<double>(blocks_);
  }

  void run_all() {
    const bool is_whole = budget_.scrutiny.depth == Scrutiny::Depth::whole;
    std::uint64_t next = 0;
    // A sample takes the first two and the last, so fewer than four are never sampled.
    const auto should_check_next = [&] {
      if (!checked_->is_checked()) return false;
      if (next < 2 || next + 1 == blocks_) return true;
      return affordable_blocks() >= (is_whole ? 1 : static_cast<double>(blocks_ - next));
    };
    while (next < blocks_ && !grid_.has_stopped() && should_check_next()) check_block(next++);
    if ((next < blocks_ || !checked_->is_checked()) && !grid_.has_stopped()) run_sampled(next);
  }

  void run_sampled(std::uint64_t first) {
    const double wanted =
        std::clamp(affordable_blocks(), 1.0, static_cast<double>(budget_.most_sampled));
    const BlockNumbers sample =
        checked_->is_checked()
            ? sample_blocks(kernel_.grid, first, static_cast<std::size_t>(wanted),
                            budget_.scrutiny.seed)
            : BlockNumbers();
    if (steps_from(first) >
        (is_optimized() ? budget_.unchecked_steps : budget_.instrumented_steps)) {
      result_.ends_call = evidence::Unsupported{.sort = Lack::too_much_work};
      return;
    }
    const std::uint64_t whole = checked_->is_checked() ? first + sample.size() : first - 1;
    if (whole < blocks_)
      machine_.witness(
          evidence::Sampling{.frames = kernel_.frames, .checked_blocks = whole, .blocks = blocks_});
    run_others(first, sample);
  }

  bool is_optimized() const {
    return record_.unchecked && !record_.has_polled &&
           budget_.scrutiny.depth != Scrutiny::Depth::whole;
  }
  double steps_from(std::uint64_t first) const {
    return record_.steps_in_a_thread * static_cast<double>(kernel_.block.count()) *
           static_cast<double>(blocks_ - first);
  }

  void run_others(std::uint64_t first, const BlockNumbers& sample) {
    const BlockSetup unchecked =
        setup_for(is_optimized() ? record_.unchecked : kernel_.checked, nullptr);
    // With atomics the order of the blocks shows in the result, so it is kept.
    if (!is_optimized() || record_.has_used_atomics) {
      run_in_order(first, sample, unchecked);
      return;
    }
    const double steps = steps_from(first);
    for (const std::uint64_t number : sample) check_block(number);
    if (observers_) observers_->skip_blocks();
    grid_.run_side_by_side(unchecked, first, sample, steps);
  }

  void run_in_order(std::uint64_t first, const BlockNumbers& sample, const BlockSetup& unchecked) {
    std::optional<Block> block = grid_.new_block(unchecked);
    if (observers_) observers_->skip_blocks();
    for (std::uint64_t number = first; number < blocks_ && !grid_.has_stopped(); ++number)
      sample.contains(number) ? check_block(number) : grid_.run(*block, number);
  }

  VirtualMachine& machine_;
  const Stream& stream_;
  const Kernel& kernel_;
  KernelRecord& record_;
  Budget& budget_;
  const std::int64_t effort_left_;
  Grid grid_;
  const std::uint64_t blocks_ = grid_.blocks();
  LaunchResult& result_ = grid_.result();
  std::optional<Observers> observers_;
  std::optional<Block> checked_;
  std::uint64_t blocks_checked_ = 0;
};

}  // namespace

LaunchMemory memory_of(const VirtualMachine& machine, const Stream& stream, const Kernel& kernel) {
  LaunchMemory memory{
      .device = stream.device,
      .arguments = kernel.arguments,
      .dynamic_shared = {machine.image.dynamic_shared(), kernel.dynamic_shared_bytes}};
  for (const uint3* index : {&threadIdx, &blockIdx, &blockDim, &gridDim})
    memory.built_ins.push_back({address_of(index), sizeof *index});
  return memory;
}

BlockSetup block_setup(const Stream& stream, const Kernel& kernel, const Budget& budget,
                       KernelCode code, Observers* observers) {
  return {.grid = kernel.grid,
          .block = kernel.block,
          .device = stream.device,
          .style = kernel.style,
          .code = code,
          .runs_rows = code != kernel.checked,
          .arguments = bytes_at(kernel.arguments.start),
          .observers = observers,
          .most_steps = budget.steps_in_a_block,
          .most_checked_steps = budget.checked_steps_in_a_block};
}

void note_ending_in(LaunchResult& result, const BlockEnding& ending, const Block& block,
                    const Budget& budget) {
  const evidence::ThreadId thread = block.thread_id();
  result.fault = ending.error;
  result.refused = ending.sort == BlockEnding::Sort::refused;
  if (ending.sort == BlockEnding::Sort::goes_round)
    result.ends_call = evidence::OutOfSteps{.sort = evidence::OutOfSteps::Sort::kernel_repeats,
                                            .frames = {ending.site},
                                            .thread = thread};
  if (ending.sort != BlockEnding::Sort::out_of_steps || budget.is_dry()) return;
  // Blocks run one after another here, so one that waits for a later one waits in vain.
  if (thread.grid.count() > 1 && block.polls() > budget.steps_in_a_block / 200) {
    result.ends_call = evidence::Unsupported{.sort = Lack::blocks_wait_for_each_other};
  } else {
    result.ends_call = evidence::OutOfSteps{
        .frames = {ending.site}, .steps = budget.steps_in_a_block, .thread = thread};
  }
}

LaunchResult run_launch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                        Budget& budget) {
  if (kernel.style == gpulab_emulator::LaunchStyle::cooperative)
    return run_cooperative_launch(machine, stream, kernel, budget, nullptr);
  return std::make_unique<Launch>(machine, stream, kernel, budget)->run();
}

}  // namespace gpulab::emulator
