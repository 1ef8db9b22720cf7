#include "emulator/counters/block_counter.hpp"

#include "emulator/counters/merging.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::int64_t most_effort_in_a_block = 40'000'000;
constexpr double barrier_latency = 24, loop_latency = 10, matrix_product_latency = 32;

// The emulator gives each lane 16 bytes of a row. A GPU reads the left halves of eight rows first.
void order_as_hardware(WarpRequest& fragment) {
  const auto by_lane = fragment.addresses;
  for (std::size_t lane = 0; lane < lanes_in_a_warp; ++lane)
    fragment.addresses[lane % 2 * lanes_in_a_warp / 2 + lane / 2] = by_lane[lane];
}

}  // namespace

BlockCounter::BlockCounter(VirtualMachine& machine, const Code& code,
                           std::size_t dynamic_shared_bytes, bool has_restrict)
    : machine_(machine), code_(code), has_restrict_(has_restrict) {
  const Image& image = machine.image;
  const auto add = [&](Span span, bool is_static) {
    shared_[span.end()] = {.span = span, .is_static = is_static};
  };
  add({image.dynamic_shared(), dynamic_shared_bytes}, false);
  for (const Symbol& symbol : image.symbols()) {
    if (symbol.space == Space::shared && !symbol.is_guard())
      add({image.thread_variables() + symbol.span.start, symbol.span.bytes}, true);
  }
}

void BlockCounter::begin(std::span<const Thread> threads) {
  threads_ = threads;
  warps_.resize((threads.size() + lanes_in_a_warp - 1) / lanes_in_a_warp,
                {.trace = {}, .scoreboard = Scoreboard(code_, has_restrict_)});
  // The clocks go on from block to block, which saves clearing them. No load takes as long as this.
  start_ = catch_up() + Chain{.cycles = 1000, .trips = 1};
  for (Warp& warp : warps_) {
    warp.scoreboard.wait_until(start_);
    warp.trace.restart();
  }
  accesses_by_thread_.assign(threads.size(), 0);
  thread_ = 0;
  lane_ = &warps_[0].trace.lane(0);
  traced_entries_ = untraced_entries_ = 0;
}

void BlockCounter::run_thread(std::uint32_t thread) {
  const std::size_t left = std::exchange(thread_, thread) / lanes_in_a_warp,
                    warp = thread / lanes_in_a_warp;
  if (lane_ && warp != left) play(left, false);
  if (lane_) lane_ = &warps_[warp].trace.lane(thread % lanes_in_a_warp);
}

void BlockCounter::access_by_hardware(const void* return_address, evidence::AccessKind kind,
                                      Address address, std::size_t bytes) {
  access({.site = machine_.image.site_of(return_address),
          .bytes = static_cast<std::uint16_t>(bytes),
          .sort = is_read(kind) ? TraceStep::Sort::access : TraceStep::Sort::hardwares_store,
          .address = address});
}

void BlockCounter::pass_barrier() {
  if (lane_) play(thread_ / lanes_in_a_warp, false);
  if (!lane_) return;
  const Chain opens = catch_up() + Chain{.cycles = barrier_latency};
  for (Warp& warp : warps_) warp.scoreboard.wait_until(opens);
}

void BlockCounter::leave_barrier(Site site) {
  if (code_.at(site) != no_instruction) enter_block(site);
}

BlockCounts BlockCounter::finish() {
  for (std::size_t warp = 0; warp < warps_.size(); ++warp) play(warp, true);
  counts_.chain = catch_up() + start_ * -1;
  for (const double accesses : accesses_by_thread_) counts_.global_accesses += accesses;
  counts_.busiest_threads_accesses = std::ranges::max(accesses_by_thread_);
  counts_.scale += static_cast<double>(untraced_entries_) /
                   static_cast<double>(std::max<std::int64_t>(traced_entries_, 1));
  counts_.effort += untraced_entries_;
  return std::exchange(counts_, {});
}

std::size_t BlockCounter::static_shared_bytes() const {
  std::size_t bytes = 0;
  for (const auto& [end, variable] : shared_)
    bytes += variable.is_static && variable.is_used ? variable.span.bytes : 0;
  return bytes;
}

Chain BlockCounter::catch_up() {
  Chain latest;
  for (Warp& warp : warps_) latest = longer_of(latest, warp.scoreboard.catch_up());
  return latest;
}

void BlockCounter::play(std::size_t number, bool to_the_end) {
  LaneStates states;
  const auto threads = threads_.subspan(number * lanes_in_a_warp);
  for (std::size_t l = 0; !to_the_end && l < std::min<std::size_t>(threads.size(), lanes_in_a_warp);
       ++l) {
    if (threads[l].can_run()) states.running |= Lanes{1} << l;
    if (threads[l].state == Thread::State::at_collective) states.waiting_in_block |= Lanes{1} << l;
  }
  Warp& warp = warps_[number];
  while (const std::optional<Visit> visit = warp.trace.next_visit(code_, states)) {
    const bool is_unrolled = !rounds_.empty() && rounds_[0].visit.block == visit->block &&
                             rounds_.size() < code_[visit->block].unrolled;
    if (!is_unrolled) count_stretch(number);
    take_requests(warp, *visit);
    rounds_.push_back({.visit = *visit, .end = requests_.size()});
  }
  count_stretch(number);
  warp.trace.drop_played();
  if (counts_.effort > most_effort_in_a_block) lane_ = nullptr;
}

void BlockCounter::take_requests(Warp& warp, const Visit& visit) {
  for (WarpRequest request; warp.trace.next_request(code_, visit, request);) {
    counts_.effort += std::popcount(request.lanes);
    const Instruction& instruction = code_[request.instruction];
    if (request.opcode == Opcode::matrix_product) {
      requests_.push_back(request);
      continue;
    }
    if (!locate(request)) continue;
    if (instruction.opcode == Opcode::fragment && request.lanes == ~Lanes{0})
      order_as_hardware(request);
    // A struct moves in pieces as wide as its alignment allows.
    const std::size_t bytes = instruction.bytes > 0 ? instruction.bytes : request.bytes;
    const bool is_struct = instruction.bytes == 0 && request.alignment > 0;
    request.bytes = std::size_t{1}
                    << std::countr_zero(bytes | (is_struct ? request.alignment : widest_access));
    for (std::size_t moved = 0; moved < bytes; moved += request.bytes) {
      if (moved > 0) {
        for (Address& address : request.addresses) address += request.bytes;
      }
      requests_.push_back(request);
    }
  }
}

// False for what a GPU keeps in registers or with the code, such as arguments and literals.
bool BlockCounter::locate(WarpRequest& request) {
  const Address address = request.first_address();
  const auto variable = shared_.upper_bound(address);
  if (variable != shared_.end() && variable->second.span.holds(address)) {
    variable->second.is_used = true;
    request.space = Space::shared;
    request.buffer = variable->second.span.start;
    return true;
  }
  const Region* region = machine_.regions.find(address);
  if (!region || !region->holds(address, 1)) return false;
  request.space = region->space == Space::constant ? Space::constant : Space::device;
  request.buffer = region->start;
  request.is_managed = region->space == Space::managed;
  return true;
}

void BlockCounter::count_stretch(std::size_t warp) {
  if (rounds_.empty()) return;
  Scoreboard& scoreboard = warps_[warp].scoreboard;
  if (rounds_[0].visit.goes_round)
    scoreboard.wait_until(scoreboard.catch_up() + Chain{.cycles = loop_latency});
  merge_requests(requests_, has_restrict_);
  times_.clear();
  for (const WarpRequest& request : requests_) {
    AccessTime time =
        request.merged_into ? times_[*request.merged_into] : count_request(request, warp);
    if (request.merged_into) time.issue_cycles = 0;
    time.instruction = request.instruction;
    times_.push_back(time);
  }
  const InstructionIndex block = rounds_[0].visit.block;
  Visits& visits = counts_.basic_blocks[block];
  std::size_t begin = 0;
  for (const auto& [visit, end] : rounds_) {
    scoreboard.run(block, std::span(times_).subspan(begin, end - begin));
    begin = end;
    visits.warps += 1;
    visits.lanes += std::popcount(visit.lanes);
    counts_.effort +=
        lanes_in_a_warp / 4 + std::popcount(visit.lanes) + code_.end_of_block(block) - block;
  }
  rounds_.clear();
  requests_.clear();
}

AccessTime BlockCounter::count_request(const WarpRequest& request, std::size_t warp) {
  Counts& counts = counts_.accesses[request.instruction];
  if (request.opcode == Opcode::matrix_product) {
    counts[Counter::tensor_flops] += static_cast<double>(request.first_address());
    counts[Counter::flops] += static_cast<double>(request.first_address());
    counts[Counter::instructions] += 2;
    counts[Counter::lane_instructions] += 2 * lanes_in_a_warp;
    return {.issue_cycles = matrix_product_latency / 2, .latency = {matrix_product_latency}};
  }
  counts[Counter::managed_requests] += request.is_managed ? 1 : 0;
  const double sectors_before = counts[Counter::load_sectors] + counts[Counter::store_sectors];
  const AccessTime time = counts_.memory.serve(request, counts);
  if (request.space == Space::device)
    for_each_lane(request.lanes,
                  [&](std::size_t lane) { ++accesses_by_thread_[warp * lanes_in_a_warp + lane]; });
  const double cost = time.issue_cycles + std::popcount(request.lanes) +
                      counts[Counter::load_sectors] + counts[Counter::store_sectors] -
                      sectors_before;
  if (double& highest = highest_costs_[request.instruction]; cost > highest) {
    highest = cost;
    costliest_[request.instruction] = request;
  }
  return time;
}

}  // namespace gpulab::emulator
