#include "emulator/counters/warp_trace.hpp"

namespace gpulab::emulator {

std::optional<Visit> WarpTrace::next_visit(const Code& code, const LaneStates& states) {
  // A lane that starts a loop's next round waits at its end, for the others of this round.
  const auto turn_of = [&](InstructionIndex block, InstructionIndex previous) {
    if (block > previous) return 2 * std::uint64_t{block};
    return 2 * std::uint64_t{std::max(code.end_of_loop(block), previous)} + 1;
  };
  Visit visit;
  std::uint64_t earliest = UINT64_MAX;
  for (std::size_t l = 0; l < lanes_.size(); ++l) {
    const LaneTrace& lane = lanes_[l];
    const Lanes own = Lanes{1} << l;
    const bool may_add_to_block = ((states.running | states.waiting_in_block) & own) != 0;
    if (lane.next_ >= (may_add_to_block ? lane.last_entry_ : lane.steps_.size())) {
      if ((states.running & own) != 0) return std::nullopt;
      continue;
    }
    const InstructionIndex block = code.at(lane.steps_[lane.next_].site);
    const std::uint64_t turn = turn_of(block, lane.previous_block_);
    if (turn < earliest) visit = {.block = block, .goes_round = block <= lane.previous_block_};
    earliest = std::min(earliest, turn);
    if (turn == earliest && block == visit.block) visit.lanes |= own;
  }
  if (visit.lanes == 0) return std::nullopt;
  for_each_lane(visit.lanes, [&](std::size_t l) {
    ++lanes_[l].next_;
    lanes_[l].previous_block_ = visit.block;
  });
  return visit;
}

bool WarpTrace::next_request(const Code& code, const Visit& visit, WarpRequest& request) {
  const TraceStep* first = nullptr;
  request.lanes = 0;
  for_each_lane(visit.lanes, [&](std::size_t l) {
    LaneTrace& lane = lanes_[l];
    if (lane.backlog() == 0) return;
    const TraceStep& step = lane.steps_[lane.next_];
    if (step.sort == TraceStep::Sort::entry || (first && step.site != first->site)) return;
    if (!first) first = &step;
    request.lanes |= Lanes{1} << l;
    request.addresses[l] = step.address;
    ++lane.next_;
  });
  if (!first) return false;
  request.instruction = code.at(first->site);
  request.bytes = first->bytes;
  request.update = first->update;
  if (request.instruction == no_instruction) return next_request(code, visit, request);
  request.alignment = code[request.instruction].alignment;
  request.known = code[request.instruction].address;
  request.opcode = first->sort == TraceStep::Sort::hardwares_store
                       ? Opcode::store
                       : code[request.instruction].opcode;
  return true;
}

void WarpTrace::restart() {
  for (LaneTrace& lane : lanes_) lane.previous_block_ = 0;
}

void WarpTrace::drop_played() {
  for (LaneTrace& lane : lanes_) {
    lane.steps_.erase(lane.steps_.begin(),
                      lane.steps_.begin() + static_cast<std::ptrdiff_t>(lane.next_));
    lane.last_entry_ -= std::min(lane.last_entry_, std::exchange(lane.next_, 0));
  }
}

}  // namespace gpulab::emulator
