#include "emulator/host/timeline.hpp"

namespace gpulab::emulator {

evidence::Agent Actor::agent() const {
  return {.sort = sort,
          .number = number,
          .directive = frames_at(directive),
          .queue = queue,
          .loop = frames_at(loop),
          .loop_has_nowait = loop_has_nowait};
}

void Sync::merge(const Sync& other) {
  released.merge(other.released);
  last_release = std::max(last_release, other.last_release);
  span = std::max(span, other.span);
}

void Timeline::close_turn() {
  running_->known.add(running_since_, advance());
  running_since_ = now_;
}

void Timeline::run(Strand& strand) {
  close_turn();
  running_ = &strand;
  is_logged_ = false;
  long_past_ = 0;
  for (const Strand* ancestor = running_; ancestor; ancestor = ancestor->parent)
    long_past_ = std::max(long_past_, ancestor->known.first_missing());
}

void Timeline::rename_running(const Actor& actor) {
  advance();
  running_->actor = actor;
  is_logged_ = false;
}

void Timeline::log_actor() {
  turns_.push_back({.start = now_, .actor = running_->actor});
  is_logged_ = true;
}

void Timeline::release(Sync& sync, const Strand* known_to_all) {
  close_turn();
  for (const Strand* strand = running_; strand != known_to_all; strand = strand->parent)
    sync.released.merge(strand->known);
  sync.last_release = now_;
  sync.span = std::max(sync.span, running_->span);
}

const Actor& Timeline::actor_at(Moment moment) const {
  return std::prev(std::ranges::upper_bound(turns_, moment, {}, &Turn::start))->actor;
}

void Timeline::settle() {
  is_used_ = true;  // so that the last gap is in the past
  close_turn();
  running_->known.add(0, now_);
  long_past_ = now_;
  turns_.resize(1);
  is_logged_ = false;
}

}  // namespace gpulab::emulator
