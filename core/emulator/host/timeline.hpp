// What OpenMP, OpenACC and the host's threads promise about order.
//
// A strand is a piece of code that runs in sequence: a thread, a task, a queued region or copy.
// Only one runs at a time, so each access has a moment on one timeline. A strand keeps the set of
// moments that are promised to come before it: its own, its parent's, and those that it has
// acquired from a barrier, a lock or a queue. An access outside that set races with it.
#pragma once

#include "emulator/machine/moments.hpp"
#include "evidence/events/directives.hpp"

namespace gpulab::emulator {

using AgentSort = evidence::Agent::Sort;

// An evidence::Agent that is cheap to copy.
struct Actor {
  AgentSort sort = AgentSort::host;
  int number = 0;
  Site directive = 0;
  std::optional<int> queue = {};
  Site loop = 0;
  bool loop_has_nowait = false;

  evidence::Agent agent() const;
};

inline Frames frames_at(Site site) { return site == 0 ? Frames() : Frames{site}; }

struct Strand {
  // It must stand still for as long as this one lives.
  const Strand* parent = nullptr;
  Actor actor = {};
  Moments known = {};
  std::int64_t span = 0;  // the longest chain of steps that leads here

  Strand child(const Actor& its_actor) const {
    return {.parent = this, .actor = its_actor, .span = span};
  }
};

// What strands leave for each other at a barrier, a lock, an atomic variable or a queue.
struct Sync {
  Moments released = {};
  Moment last_release = 0;
  std::int64_t span = 0;

  void merge(const Sync& other);
};

class Timeline {
 public:
  explicit Timeline(Strand& first) : running_(&first) {}

  Strand& running() const { return *running_; }
  void run(Strand& strand);
  void rename_running(const Actor& actor);

  // The moment of an access that is being recorded.
  Moment stamp() {
    if (!is_logged_) log_actor();
    is_used_ = true;
    return now_;
  }
  // Returns a moment that is later than all that have been stamped.
  Moment advance() {
    if (std::exchange(is_used_, false)) ++now_;
    return now_;
  }

  bool comes_before_running(Moment moment) const {
    if (moment >= running_since_) return true;
    for (const Strand* strand = running_; strand; strand = strand->parent) {
      if (strand->known.contains(moment)) return true;
    }
    return false;
  }
  // All before this comes before the running strand, and before any loop that it is in. That
  // settles nearly every access.
  Moment long_past() const { return long_past_; }
  bool all_comes_before_running() const {
    return std::max(long_past_, running_->known.first_missing()) >= running_since_;
  }

  // All that comes before the running strand. What `known_to_all` knows may be left out, if only
  // that strand and its children will acquire it.
  void release(Sync& sync, const Strand* known_to_all = nullptr);
  void acquire(const Sync& sync) { running_->known.merge(sync.released); }

  // An access goes unrecorded. The absence of a write in the shadow then proves nothing.
  void note_gap() { last_gap_ = now_; }
  bool has_no_gap_since(Moment moment) const { return moment > last_gap_; }

  const Actor& actor_at(Moment moment) const;
  // Between calls: all that has happened comes before the running strand.
  void settle();

 private:
  struct Turn {
    Moment start = 0;
    Actor actor;
  };

  void close_turn();
  void log_actor();

  Strand* running_;
  Moment now_ = 1, running_since_ = 0, last_gap_ = 0, long_past_ = 0;
  bool is_used_ = false, is_logged_ = false;
  std::vector<Turn> turns_{1};
};

}  // namespace gpulab::emulator
