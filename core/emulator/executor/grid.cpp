#include "emulator/executor/grid.hpp"

#include "base/parallel.hpp"

namespace gpulab::emulator {

std::optional<Block> Grid::new_block(const BlockSetup& setup) {
  if (Stacks::Lease stacks = Stacks::lease()) return Block(setup, std::move(stacks), machine_);
  end_call(evidence::Unsupported::Sort::too_little_memory);
  return std::nullopt;
}

void Grid::run(Block& block, std::uint64_t number) {
  const BlockEnding ending = block.run(is_reversed_ ? blocks_ - 1 - number : number);
  if (ending.sort != BlockEnding::Sort::finished && !stopped_.exchange(true))
    note_ending_in(result_, ending, block, budget_);
}

void Grid::end_call(evidence::Unsupported::Sort why) {
  if (!stopped_.exchange(true)) result_.ends_call = evidence::Unsupported{.sort = why};
}

void Grid::run_side_by_side(const BlockSetup& setup, std::uint64_t first, const BlockNumbers& done,
                            double steps) {
  constexpr int most_cores = 16;
  constexpr double steps_worth_a_thread = 2e6;
  const double most = std::min(usable_cores(), most_cores);
  const auto cores = static_cast<int>(std::clamp(steps / steps_worth_a_thread, 1.0, most));
  const std::uint64_t batch = (blocks_ - first) / 32 / static_cast<std::uint64_t>(cores) + 1;
  std::atomic<std::uint64_t> next = first;
  const auto take_batches = [&](std::size_t, std::size_t) {
    std::optional<Block> block = new_block(setup);
    for (std::uint64_t begin = next.fetch_add(batch); begin < blocks_;
         begin = next.fetch_add(batch)) {
      for (std::uint64_t number = begin; number < std::min(begin + batch, blocks_) && !stopped_;
           ++number) {
        if (!done.contains(number)) run(*block, number);
      }
    }
  };
  parallel_for(static_cast<std::size_t>(cores), 1, take_batches, cores);
}

}  // namespace gpulab::emulator
