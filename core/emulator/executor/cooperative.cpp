#include "emulator/executor/cooperative.hpp"

#include <list>

namespace gpulab::emulator {
namespace {

// Each takes two of the 65,530 mappings that Linux gives a process.
constexpr std::size_t most_sleeping_threads = 24'000;

struct Resident {
  Block block;
  std::uint64_t number = 0;
  Site barrier = 0;
  std::vector<std::byte> shared_memory = {};
  Observers::SetAside observed = {};
};

class CooperativeLaunch {
 public:
  CooperativeLaunch(VirtualMachine& machine, const Stream& stream, const Kernel& kernel,
                    Budget& budget, BlockCounter* counter)
      : machine_(machine),
        stream_(stream),
        kernel_(kernel),
        budget_(budget),
        counter_(counter),
        effort_left_(budget.effort_left - kernel.record->effort_spent),
        observers_(machine, stream,
                   {.grid = kernel.grid, .block = kernel.block, .launch = kernel.frames},
                   memory_of(machine, stream, kernel), kernel.most_static_shared_bytes) {
    const Image& image = machine.image;
    if (image.dynamic_shared() != 0)
      shared_.push_back({image.dynamic_shared(), kernel.dynamic_shared_bytes});
    for (const Symbol& symbol : image.symbols()) {
      if (symbol.space == Space::shared)
        shared_.push_back({image.thread_variables() + symbol.span.start, symbol.span.bytes});
    }
  }

  LaunchResult run() {
    bool goes_on = true;
    for (std::uint64_t number = 0; goes_on && std::cmp_less(number, kernel_.grid.count()); ++number)
      goes_on = start_block(number);
    while (goes_on && !waiting_.empty()) goes_on = pass_barrier();
    for (Resident& resident : waiting_) resident.block.give_up();
    if (budget_.is_program()) {
      kernel_.record->effort_spent += observers_.accesses();
    } else {
      budget_.effort_left -= observers_.accesses();
    }
    observers_.finish();
    result_.bytes_shown_to_host = observers_.bytes_shown_to_host();
    result_.spread = observers_.spread();
    return result_;
  }

 private:
  // Once the effort is spent, all the rest runs unchecked.
  bool can_check() {
    if (is_checking_ && observers_.accesses() >= effort_left_) {
      is_checking_ = false;
      observers_.skip_blocks();
      machine_.witness(evidence::Sampling{
          .frames = kernel_.frames, .blocks = static_cast<std::uint64_t>(kernel_.grid.count())});
    }
    return is_checking_;
  }

  bool start_block(std::uint64_t number) {
    Stacks::Lease stacks = Stacks::lease();
    if (!stacks ||
        waiting_.size() * static_cast<std::size_t>(kernel_.block.count()) > most_sleeping_threads) {
      result_.ends_call = evidence::Unsupported{.name = "a barrier of a grid with so many threads"};
      return false;
    }
    const bool is_checked = can_check();
    const KernelCode code = is_checked || !kernel_.record->unchecked || kernel_.record->has_polled
                                ? kernel_.checked
                                : kernel_.record->unchecked;
    BlockSetup setup =
        block_setup(stream_, kernel_, budget_, code, is_checked ? &observers_ : nullptr);
    if (number == 0) setup.counter = counter_;
    Resident resident{.block = Block(setup, std::move(stacks), machine_), .number = number};
    waiting_.push_back(std::move(resident));
    return note_turn(std::prev(waiting_.end()), waiting_.back().block.run(number));
  }

  bool pass_barrier() {
    if (ended_) {
      machine_.witness(
          evidence::BarrierMisuse{.sort = evidence::BarrierMisuse::Sort::block_never_comes,
                                  .frames = {waiting_.front().barrier},
                                  .block = *ended_});
      result_.fault = cudaErrorLaunchFailure;
      return false;
    }
    observers_.pass_grid_barrier();
    for (auto next = waiting_.begin(); next != waiting_.end();) {
      const auto resident = next++;
      const std::byte* saved = resident->shared_memory.data();
      for (const Span& span : shared_) {
        std::copy_n(saved, span.bytes, bytes_at(span.start));
        saved += span.bytes;
      }
      observers_.take_up(std::move(resident->observed), resident->number);
      if (!can_check()) resident->block.stop_checking();
      if (!note_turn(resident, resident->block.resume())) return false;
    }
    return true;
  }

  bool note_turn(std::list<Resident>::iterator resident, const BlockEnding& ending) {
    kernel_.record->has_polled |= resident->block.has_polled();
    if (ending.sort == BlockEnding::Sort::finished) {
      ended_ = ended_.value_or(resident->number);
      waiting_.erase(resident);
      return true;
    }
    if (ending.sort != BlockEnding::Sort::at_grid_barrier) {
      note_ending_in(result_, ending, resident->block, budget_);
      return false;
    }
    resident->barrier = ending.site;
    resident->observed = observers_.set_aside();
    resident->shared_memory.clear();
    for (const Span& span : shared_)
      resident->shared_memory.insert(resident->shared_memory.end(), bytes_at(span.start),
                                     bytes_at(span.end()));
    return true;
  }

  VirtualMachine& machine_;
  const Stream& stream_;
  const Kernel& kernel_;
  Budget& budget_;
  BlockCounter* counter_;
  const std::int64_t effort_left_;
  Observers observers_;
  std::vector<Span> shared_;
  std::list<Resident> waiting_;
  std::optional<std::uint64_t> ended_;  // the first block that has
  bool is_checking_ = true;
  LaunchResult result_;
};

}  // namespace

LaunchResult run_cooperative_launch(VirtualMachine& machine, const Stream& stream,
                                    const Kernel& kernel, Budget& budget, BlockCounter* counter) {
  if (budget.is_dry()) return {};
  return std::make_unique<CooperativeLaunch>(machine, stream, kernel, budget, counter)->run();
}

}  // namespace gpulab::emulator
