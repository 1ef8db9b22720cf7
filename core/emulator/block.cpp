#include "emulator/block.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <gpulab/internal/poison.hpp>

#include "base/units.hpp"
#include "emulator/budget.hpp"

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

namespace gpulab::emulator {
namespace {

using State = Thread::State;

std::vector<Address> all_stacks, free_stacks;

Address take_stack() {
  if (free_stacks.empty()) {
    void* area = mmap(nullptr, thread_stack_bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (area == MAP_FAILED)
      stop({"unsupported", "unsupported", "this many threads, for lack of memory"});
    mprotect(area, 4096, PROT_NONE);
    return all_stacks.emplace_back(address_of(area));
  }
  const Address stack = free_stacks.back();
  free_stacks.pop_back();
  return stack;
}

struct PooledStack {
  Address stack;

  // Tops at different places in their pages, or they would all compete for one set of the cache.
  boost::context::stack_context allocate() const {
    boost::context::stack_context context;
    context.size = thread_stack_bytes - stack / thread_stack_bytes % 16 * 256;
    context.sp = bytes_at(stack + context.size);
    return context;
  }
  void deallocate(boost::context::stack_context&) const { free_stacks.push_back(stack); }
};

std::string index_text(std::uint64_t number, dim3 shape) {
  if (shape.z > 1)
    return fmt::format("({}, {}, {})", number % shape.x, number / shape.x % shape.y,
                       number / shape.x / shape.y);
  return shape.y > 1 ? fmt::format("({}, {})", number % shape.x, number / shape.x)
                     : std::to_string(number);
}

bool has_lane(unsigned lanes, std::uint32_t lane) { return (lanes >> lane & 1) != 0; }

void report_idle_lane(const Thread& thread) {
  Report report{"suspect", "idle-lane"};
  report.text = fmt::format(
      "At {}, {} shuffles from lane {}, which takes no part, and gets an undefined value.",
      report.at({thread.site}), thread_name(thread), thread.lane);
  report.hint =
      "Keep the whole warp running, and let the lanes that have no data give a neutral value.";
  send(report);
}

// GPUs excuse a thread that has returned, and much right code counts on it. So that alone is only
// suspect.
void report_divergence(const Thread& waiting, const Thread& odd, std::int64_t arrived,
                       bool is_error) {
  Report report{is_error ? "error" : "suspect", "divergent-barrier"};
  if (const Thread& in_warp = waiting.state == State::at_warp ? waiting : odd;
      in_warp.state == State::at_warp) {
    report.text = fmt::format(
        "At {}, {} waits in a warp function for the lanes {:#x}, and some of them never make that "
        "call.",
        report.at({in_warp.site}), thread_name(in_warp), in_warp.mask);
    report.hint = "Move the call out of the condition, or name only the lanes that make it.";
  } else {
    report.text = fmt::format("Only {} of a block's {} threads reach the barrier at {}.\n", arrived,
                              blockDim.x * blockDim.y * blockDim.z, report.at({waiting.site}));
    report.text +=
        fmt::format("Meanwhile {} {}.", thread_name(odd),
                    odd.state != State::done ? "waits at the one at " + report.at({odd.site})
                    : odd.returned           ? "has returned"
                                             : "has gone past it and ended");
    report.hint =
        "Every thread of a block must reach each __syncthreads(). Put the condition around the "
        "work, not the barrier.";
  }
  send(report);
}

}  // namespace

std::string thread_name(std::uint32_t thread) {
  return fmt::format("thread {} of block {}", index_text(thread % threads_in_a_block, blockDim),
                     index_text(thread / threads_in_a_block, gridDim));
}

std::string thread_name(const Thread& thread) {
  return thread_name(((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) *
                         threads_in_a_block +
                     thread.number);
}

Block::Block(dim3 shape, void (*kernel)(const void*), const void* arguments)
    : kernel_(kernel), arguments_(arguments) {
  for (std::uint32_t t = 0; t < shape.x * shape.y * shape.z; ++t)
    threads_.push_back({t, {t % shape.x, t / shape.x % shape.y, t / shape.x / shape.y}});
}

void Block::select(Thread& thread) {
  current_ = &thread;
  threadIdx = thread.index;
  kernel_steps_left -= 8;
}

// A thread that ends hands its fiber to the next, so a kernel without barriers needs one for the
// whole block.
void Block::run_threads(Address stack) {
  while (true) {
    current_->stack = stack;
    current_->entered = current_->returned = false;
    kernel_(arguments_);
    current_->state = State::done;
    if (current_ == &threads_.back() || current_[1].state != State::fresh) return;
    select(current_[1]);
  }
}

void Block::resume(Thread& thread) {
  select(thread);
  if (thread.state == State::fresh) {
    const Address stack = take_stack();
    thread.fiber = {std::allocator_arg, PooledStack{stack},
                    [this, stack](boost::context::fiber&& scheduler) {
                      scheduler_ = std::move(scheduler);
                      run_threads(stack);
                      return std::move(scheduler_);
                    }};
  }
  in_kernel = true;
  boost::context::fiber asleep = std::move(thread.fiber).resume();
  in_kernel = false;
  current_->fiber = std::move(asleep);
}

void Block::sleep(State state) {
  current_->state = state;
  scheduler_ = std::move(scheduler_).resume();
}

void Block::yield() { sleep(State::ready); }

void Block::abandon() {
  abandoned_ = true;
  sleep(State::done);
  std::abort();
}

int Block::barrier(int line, bool vote, std::uint32_t site) {
  std::tie(current_->line, current_->value, current_->site) = std::tuple{line, vote, site};
  sleep(State::at_barrier);
  return static_cast<int>(current_->result);
}

std::uint64_t Block::meet(WarpOp op, unsigned mask, std::uint64_t value, int lane,
                          std::uint32_t site) {
  if (op != WarpOp::active && !has_lane(mask, current_->number % lanes_in_a_warp)) {
    Report report{"error", "warp-mask"};
    report.text = fmt::format(
        "At {}, {} calls a warp function with the mask {:#x}, which leaves out its own lane.",
        report.at({site}), thread_name(*current_), mask);
    report.hint = "The mask names the lanes that make the call: 0xffffffff for a whole warp.";
    send(report);
    abandon();
  }
  std::tie(current_->op, current_->mask, current_->value, current_->lane, current_->site) =
      std::tie(op, mask, value, lane, site);
  sleep(State::at_warp);
  return current_->result;
}

bool Block::run() {
  for (auto& thread : threads_) thread.state = State::fresh;
  for (bool going = true; going && !abandoned_;) {
    going = false;
    for (std::size_t t = 0; t < threads_.size() && !abandoned_; ++t) {
      if (threads_[t].state <= State::ready) resume(threads_[t]);
      going |= threads_[t].state == State::ready;
    }
    going = !abandoned_ && (release_warps() || going || release_barrier());
  }
  if (!abandoned_) return true;
  // A fiber's destructor would unwind it, through code that expects no exception. So they are
  // dropped as they are.
  for (auto& thread : threads_) std::construct_at(&thread.fiber);
  free_stacks = all_stacks;
  return false;
}

// The lanes that this thread's warp function joins, or 0 if some are still to come. Lanes that have
// ended are excused.
unsigned Block::partners_of(const Thread& thread) const {
  const std::uint32_t first = thread.number / lanes_in_a_warp * lanes_in_a_warp;
  unsigned lanes = 0;
  for (std::uint32_t lane = 0; lane < lanes_in_a_warp && first + lane < threads_.size(); ++lane) {
    const Thread& other = threads_[first + lane];
    const bool alike =
        other.state == State::at_warp && other.op == thread.op &&
        (thread.op == WarpOp::active ? other.site == thread.site : other.mask == thread.mask);
    if (alike) lanes |= 1U << lane;
    if (!alike && has_lane(thread.mask, lane) && other.state != State::done) return 0;
  }
  return lanes;
}

void Block::release_lanes(std::uint32_t first, unsigned lanes) {
  std::vector<Thread*> group;
  for (std::uint32_t lane = 0; lane < lanes_in_a_warp; ++lane) {
    if (has_lane(lanes, lane)) group.push_back(&threads_[first + lane]);
  }
  met_.resize(threads_.size());
  ++time_;
  std::array<std::uint32_t, lanes_in_a_warp> met{};
  for (const Thread* thread : group) {
    std::ranges::transform(met, met_[thread->number], met.begin(),
                           [](auto a, auto b) { return std::max(a, b); });
    met[thread->number - first] = time_;
  }
  for (Thread* thread : group) {
    thread->state = State::ready;
    if (thread->op != WarpOp::active) met_[thread->number] = met;
    if (thread->op == WarpOp::shuffle) {
      const auto from = static_cast<std::uint32_t>(thread->lane);
      thread->result = has_lane(lanes, from) ? threads_[first + from].value
                                             : gpulab_detail::poison * 0x1'0000'0001ULL;
      if (!has_lane(lanes, from) && !std::exchange(told_of_idle_lane_, true))
        report_idle_lane(*thread);
      continue;
    }
    thread->result = 0;
    for (const Thread* other : group) {
      const bool counts = thread->op == WarpOp::ballot
                              ? other->value != 0
                              : thread->op != WarpOp::match || other->value == thread->value;
      if (counts) thread->result |= 1U << (other->number - first);
    }
  }
}

bool Block::release_warps() {
  bool released = false;
  for (const auto& thread : threads_) {
    const unsigned lanes = thread.state == State::at_warp ? partners_of(thread) : 0;
    if (lanes != 0) release_lanes(thread.number / lanes_in_a_warp * lanes_in_a_warp, lanes);
    released |= lanes != 0;
  }
  return released;
}

// No thread can run. False if all are done, or if they wait for each other in vain.
bool Block::release_barrier() {
  const auto waiting = std::ranges::find_if(
      threads_, [](const Thread& thread) { return thread.state != State::done; });
  if (waiting == threads_.end()) return false;
  const auto with_first = [&](const Thread& t) {
    return t.state == State::at_barrier && t.line == waiting->line;
  };
  auto odd = std::ranges::find_if(threads_, [&](const Thread& t) {
    return !with_first(t) && !(t.state == State::done && t.returned);
  });
  abandoned_ = odd != threads_.end();
  if (!abandoned_) odd = std::ranges::find_if_not(threads_, with_first);
  if (odd != threads_.end() && (abandoned_ || !std::exchange(told_of_return_, true)))
    report_divergence(*waiting, *odd, std::ranges::count_if(threads_, with_first), abandoned_);
  if (abandoned_) return false;
  const auto votes = std::ranges::count_if(
      threads_, [&](const Thread& t) { return with_first(t) && t.value != 0; });
  for (auto& thread : threads_) {
    if (thread.state == State::at_barrier)
      std::tie(thread.state, thread.result) = std::pair{State::ready, votes};
  }
  last_barrier_ = ++time_;
  return true;
}

}  // namespace gpulab::emulator
