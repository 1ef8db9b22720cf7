#include "emulator/executor/block.hpp"

#include "emulator/executor/collectives.hpp"
#include "emulator/observers/divergence.hpp"

// What kernels read as their constants.
[[gnu::tls_model("initial-exec")]] __thread uint3 threadIdx, blockIdx, blockDim, gridDim;
[[gnu::tls_model("initial-exec")]] __thread unsigned gpulab_row_end;

namespace gpulab::emulator {
namespace {

using State = Thread::State;

constexpr int steps_to_start_a_thread = 4;
constexpr std::int64_t steps_between_reviews = 1 << 16;

uint3 index_in(evidence::Sides sides, std::uint64_t number) {
  return {static_cast<unsigned>(number % sides.x),
          static_cast<unsigned>(number / sides.x % sides.y),
          static_cast<unsigned>(number / sides.x / sides.y)};
}

}  // namespace

Block::Block(const BlockSetup& setup, Stacks::Lease stacks, VirtualMachine& machine)
    : setup_(setup),
      stacks_(std::move(stacks)),
      witness_(machine.witness),
      threads_(static_cast<std::size_t>(setup.block.count())),
      circle_(machine) {
  for (Thread& thread : threads_) thread.index = index_in(setup.block, number_of(thread));
}

BlockEnding Block::run(std::uint64_t number) {
  number_ = number;
  grid_barrier_.reset();
  tile_barriers_.clear();
  at_barrier_ = at_collectives_ = 0;
  polls_ = polls_in_a_row_ = 0;
  in_rows_ = setup_.runs_rows;

  for (Thread& thread : std::span(threads_).first(in_rows_ ? 1 : threads_.size())) {
    thread.state = State::fresh;
    thread.returned = false;
  }
  if (setup_.counter) setup_.counter->begin(threads_);
  return take_turn(threads_[0]);
}

BlockEnding Block::resume() { return take_turn(*first_runnable(0, threads_.size())); }

BlockEnding Block::take_turn(Thread& first) {
  gridDim = {setup_.grid.x, setup_.grid.y, setup_.grid.z};
  blockDim = {setup_.block.x, setup_.block.y, setup_.block.z};
  blockIdx = index_in(setup_.grid, number_);
  gpulab_row_end = in_rows_ ? blockDim.x : 0;
  ending_ = {};
  idle_turns_ = 0;
  steps_in_reserve_ = setup_.most_steps;
  ++turn_;
  const Running host = std::exchange(running, {.block = this,
                                               .observers = setup_.observers,
                                               .counter = setup_.counter,
                                               .steps_left = next_batch()});
  if (setup_.observers) setup_.observers->begin_block(number_);
  switch_to(&first, &launcher_);
  if (setup_.observers) setup_.observers->end_block();
  steps_ += setup_.most_steps - steps_in_reserve_ - running.steps_left +
            steps_to_start_a_thread * std::ssize(threads_);
  running = host;

  if (setup_.observers && setup_.observers->is_stopping())
    ending_ = {.sort = BlockEnding::Sort::faulted, .error = cudaErrorIllegalAddress};
  if (ending_.sort != BlockEnding::Sort::finished &&
      ending_.sort != BlockEnding::Sort::at_grid_barrier)
    give_up();
  return ending_;
}

std::int64_t Block::next_batch() {
  const std::int64_t batch = std::min(steps_between_reviews, steps_in_reserve_);
  steps_in_reserve_ -= batch;
  return batch;
}

void Block::review_steps(Site site, std::size_t stack) {
  if (steps_in_reserve_ == 0) abandon({.sort = BlockEnding::Sort::out_of_steps, .site = site});
  // One that polls waits for others, and may be let go.
  if (!has_polled_ && circle_.has_come_round(turn_, stack))
    abandon({.sort = BlockEnding::Sort::goes_round, .site = site});
  running.steps_left += next_batch();
  if (is_checked() && setup_.most_steps - steps_in_reserve_ > setup_.most_checked_steps &&
      !setup_.observers->is_stopping()) {
    setup_.observers->end_block();
    setup_.observers = running.observers = nullptr;
  }
}

evidence::ThreadId Block::thread_id() const {
  return {.block_number = number_,
          .thread_number = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x,
          .grid = setup_.grid,
          .block = setup_.block};
}

inline void Block::select(Thread& thread) {
  current_ = &thread;
  threadIdx = thread.index;
  ++turn_;
  running.stack = thread.stack;
  if (setup_.observers) setup_.observers->run_thread(number_of(thread));
  if (setup_.counter) setup_.counter->run_thread(number_of(thread));
}

// With no thread to go on, the block's run is over.
inline void Block::switch_to(Thread* next, Context* from) {
  if (next && next->state == State::fresh) {
    next->stack = stacks_->take();
    next->context = new_fiber(next->stack, enter_fiber);
  }
  if (next) select(*next);
  gpulab_switch_fiber(from, next ? next->context : launcher_);
}

void Block::enter_fiber() { running.block->run_threads(); }

bool Block::next_row() {
  if (++threadIdx.y == blockDim.y) {
    threadIdx.y = 0;
    ++threadIdx.z;
  }
  threadIdx.x = 0;
  return threadIdx.z < blockDim.z;
}

void Block::run_threads() {
  const Address stack = current_->stack;
  Thread* next = nullptr;
  while (true) {
    setup_.code(setup_.arguments);
    if (in_rows_) {
      if (next_row()) continue;
      break;
    }
    current_->state = State::done;
    next = next_thread();
    if (!next || next->state != State::fresh) break;
    next->stack = stack;
    select(*next);
  }
  stacks_->give_back(stack);
  Context never_resumed = nullptr;
  switch_to(next, &never_resumed);
  std::abort();
}

// A thread must wait, so from here on the threads are run one by one.
void Block::leave_rows() {
  const Address stack = current_->stack;
  current_ = &threads_[thread_id().thread_number];
  current_->stack = stack;
  for (Thread& thread : threads_) thread.state = &thread < current_ ? State::done : State::fresh;
  in_rows_ = false;
  gpulab_row_end = 0;
}

Thread* Block::first_runnable(std::size_t begin, std::size_t end) {
  for (std::size_t t = begin; t < std::min(end, threads_.size()); ++t) {
    if (threads_[t].can_run()) return &threads_[t];
  }
  return nullptr;
}

// After the current one has stopped. Null if the block has finished, or cannot go on.
[[gnu::always_inline]] inline Thread* Block::next_thread() {
  Thread* neighbour = current_ + 1;
  const auto remaining = std::to_address(threads_.end()) - neighbour;
  if (remaining == 0 || at_collectives_ > 0 || !neighbour->can_run()) return search_for_thread();
  // A block's stacks do not all fit the nearest cache.
  if (remaining > 1) prefetch_fiber(neighbour[1].context);
  return neighbour;
}

Thread* Block::search_for_thread() {
  const std::uint32_t number = number_of(*current_), warp = warp_of(number);
  const std::uint32_t warp_start = warp * lanes_in_a_warp, warp_end = warp_start + lanes_in_a_warp;
  if (Thread* lane = first_runnable(number + 1, warp_end)) return lane;
  if (at_collectives_ > 0 && complete_collectives(warp))
    return first_runnable(warp_start, warp_end);
  if (Thread* later = first_runnable(warp_end, threads_.size())) return later;
  if (at_barrier_ < threads_.size()) {
    if (Thread* rested = first_runnable(0, warp_end)) return rested;
  }
  return release_barrier() ? first_runnable(0, threads_.size()) : nullptr;
}

[[gnu::always_inline]] inline void Block::sleep(State state) {
  Thread& self = *current_;
  self.state = state;
  Thread* next = next_thread();
  if (next != &self) switch_to(next, &self.context);
}

int Block::barrier(bool vote, Site site) {
  if (in_rows_) leave_rows();
  current_->site = site;
  votes_ += vote ? 1 : 0;
  ++at_barrier_;
  sleep(State::at_barrier);
  if (setup_.counter) setup_.counter->leave_barrier(site);
  return counted_votes_;
}

void Block::misuse_barrier(evidence::BarrierMisuse::Sort sort, Site site) {
  witness_(evidence::BarrierMisuse{.sort = sort, .frames = {site}, .block = number_});
  abandon({.sort = BlockEnding::Sort::faulted, .error = cudaErrorLaunchFailure});
}

void Block::grid_barrier(Site site) {
  if (!is_cooperative()) misuse_barrier(evidence::BarrierMisuse::Sort::launch_is_plain, site);
  grid_barrier_ = site;
  barrier(false, site);
}

unsigned Block::arrive(SplitBarrier& barrier, int count) {
  if (setup_.observers) setup_.observers->arrive();
  idle_turns_ = 0;
  barrier.pending -= count;
  if (barrier.pending != 0) return barrier.phase;
  barrier.pending = barrier.expected;
  return barrier.phase++;
}

void Block::await(const SplitBarrier& barrier, unsigned phase, Site site) {
  // No thread can take anywhere near so many turns between two things that it does.
  constexpr std::size_t most_idle_rounds = 1000;
  if (in_rows_) leave_rows();
  while (static_cast<int>(barrier.phase - phase) <= 0) {
    if (++idle_turns_ > most_idle_rounds * threads_.size())
      misuse_barrier(evidence::BarrierMisuse::Sort::too_few_arrive, site);
    sleep(setup_.observers && setup_.observers->is_stopping() ? State::done : State::ready);
  }
  if (setup_.observers) setup_.observers->end_wait();
}

std::uint64_t Block::exchange(std::uint32_t first, std::uint32_t count, std::uint64_t value,
                              std::uint32_t source, Site site) {
  if (in_rows_) leave_rows();
  const auto size = static_cast<int>(count);
  SplitBarrier& barrier =
      tile_barriers_.try_emplace({first, count}, SplitBarrier{size, size, 0}).first->second;
  current_->value = value;
  await(barrier, arrive(barrier, 1), site);
  const std::uint64_t result = threads_.at(first + source).value;
  await(barrier, arrive(barrier, 1), site);
  return result;
}

// No thread can run. False if all have ended, if they wait for each other in vain, or if they wait
// for the other blocks.
bool Block::release_barrier() {
  Observers* observers = setup_.observers;
  if (at_barrier_ + at_collectives_ == 0 || (observers && observers->is_stopping())) return false;
  const auto divergence =
      observers ? find_divergence(threads_, observers->position()) : std::nullopt;
  const bool can_go_on = divergence ? divergence->can_go_on : at_collectives_ == 0;
  if (divergence && (!can_go_on || !std::exchange(reported_divergence_, true)))
    witness_(divergence->event);
  if (!can_go_on) {
    ending_ = {.sort = BlockEnding::Sort::faulted, .error = cudaErrorLaunchFailure};
    return false;
  }
  if (setup_.counter) setup_.counter->pass_barrier();
  for (Thread& thread : threads_) {
    if (thread.state == State::at_barrier) thread.state = State::ready;
  }
  at_barrier_ = 0;
  counted_votes_ = std::exchange(votes_, 0);
  if (observers) observers->pass_barrier();
  if (!grid_barrier_) return true;
  ending_ = {.sort = BlockEnding::Sort::at_grid_barrier,
             .site = *std::exchange(grid_barrier_, std::nullopt)};
  return false;
}

std::uint64_t Block::collective(Collective collective, unsigned mask, std::uint64_t value, int lane,
                                Site site) {
  if (in_rows_) leave_rows();
  Thread& self = *current_;
  if (collective != Collective::active && !has_lane(mask, lane_of(number_of(self)))) {
    witness_(evidence::CollectiveFault{.sort = evidence::CollectiveFault::Sort::own_lane_left_out,
                                       .frames = {site},
                                       .thread = thread_id(),
                                       .mask = mask});
    abandon({.sort = BlockEnding::Sort::faulted, .error = cudaErrorLaunchFailure});
  }
  self.collective = collective;
  self.mask = mask;
  self.value = value;
  self.source_lane = static_cast<std::uint8_t>(lane_of(static_cast<std::uint32_t>(lane)));
  self.site = site;
  ++at_collectives_;
  idle_turns_ = 0;
  sleep(State::at_collective);
  return self.value;
}

bool Block::complete_collectives(std::uint32_t warp) {
  Observers* observers = setup_.observers;
  if (observers && observers->is_stopping()) return false;
  const std::size_t first = warp * lanes_in_a_warp;
  const auto lanes = std::span(threads_).subspan(
      first, std::min<std::size_t>(lanes_in_a_warp, threads_.size() - first));
  const std::uint32_t waiting = at_collectives_;
  for (const Thread& thread : lanes) {
    const unsigned partners = thread.state == State::at_collective ? partners_of(thread, lanes) : 0;
    if (partners == 0) continue;
    const unsigned from_idle_lanes = complete_collective(lanes, partners);
    at_collectives_ -= static_cast<std::uint32_t>(std::popcount(partners));
    if (!observers) continue;
    thread.collective == Collective::sync ? observers->sync_warp(warp, partners)
                                          : observers->pass_shuffle(warp);
    if (from_idle_lanes == 0 || std::exchange(reported_idle_lane_, true)) continue;
    const Thread& reader = lanes[static_cast<std::size_t>(std::countr_zero(from_idle_lanes))];
    witness_(evidence::CollectiveFault{.sort = evidence::CollectiveFault::Sort::idle_source_lane,
                                       .frames = {reader.site},
                                       .thread = observers->position().id_of(number_of(reader)),
                                       .source_lane = reader.source_lane});
  }
  return at_collectives_ < waiting;
}

void Block::poll(Address address) {
  constexpr int polls_between_rests = 61;
  ++polls_;
  idle_turns_ = 0;
  if (std::exchange(poller_, current_) != current_) polls_in_a_row_ = 0;
  const bool is_again = std::exchange(last_polled_, address) == address;
  if (++polls_in_a_row_ % polls_between_rests != 0) return;
  if (is_again) has_polled_ = true;
  rest();
}

void Block::rest() { sleep(State::ready); }

void Block::obey(Ruling ruling) {
  if (ruling == Ruling::stop_launch) abandon({.sort = BlockEnding::Sort::refused});
  if (ruling == Ruling::stop_thread) sleep(State::done);
}

void Block::abandon(BlockEnding ending) {
  ending_ = ending;
  Context never_resumed = nullptr;
  switch_to(nullptr, &never_resumed);
  std::abort();
}

}  // namespace gpulab::emulator
